package dev.poolcraft.kata.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Gets the runner ready for the {@code kata} scripts. They run {@code check} from the built runner, which is quick. If
 * that fails in any way they run {@code build} from this source file, which therefore uses nothing but the JDK.
 */
public final class Launcher {
    /** The program to start for Maven. */
    public static final String MAVEN = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";

    /** What the runner is built from. */
    public static final List<String> MODULES = List.of("tools/race", "tools/testkit", "tools/kata");

    private final Path root;
    private final Path runner;

    /** A checksum of what the jars were built from. Written last, so that half a build never counts. */
    private final Path built;

    /** The Java and the folder for which the archive of classes was made. It fits no others. */
    private final Path archived;

    public Launcher(Path root) {
        this.root = root.toAbsolutePath().normalize();
        this.runner = this.root.resolve(".kata/runner");
        this.built = runner.resolve("built");
        this.archived = runner.resolve("archived");
    }

    /** Takes {@code check} or {@code build}, and the course's folder. Exits with 0 if the runner is ready. */
    public static void main(String[] arguments) throws InterruptedException {
        Launcher launcher = new Launcher(Path.of(arguments[1]));
        try {
            System.exit((arguments[0].equals("check") ? launcher.isReady() : launcher.makeReady()) ? 0 : 1);
        } catch (IOException e) {
            System.err.println("The runner could not be built, because a file could not be read or written: " + e);
            System.exit(1);
        }
    }

    public boolean isReady() throws IOException {
        return holds(built, checksum()) && (holds(archived, javaAndFolder()) || !Files.isWritable(runner));
    }

    private boolean makeReady() throws IOException, InterruptedException {
        // A zip loses the permission, and then only "sh kata" works.
        root.resolve("kata").toFile().setExecutable(true);
        Path lockFile = Files.createDirectories(runner.getParent()).resolve("build.lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                System.err.println("Waiting for another ./kata, which is building the runner.");
                lock.lock();
            }
            String checksum = checksum();
            if (!holds(built, checksum)) {
                if (!build()) {
                    return false;
                }
                Files.writeString(built, checksum);
            }
            if (!holds(archived, javaAndFolder())) {
                archiveClasses();
                Files.writeString(archived, javaAndFolder());
            }
            return true;
        }
    }

    private boolean build() throws IOException, InterruptedException {
        System.err.println("Building the runner with Maven. The first time, this downloads its libraries.");
        Files.deleteIfExists(built);
        try (Stream<Path> old = Files.list(Files.createDirectories(runner))) {
            for (Path file : old.toList()) {
                Files.delete(file);
            }
        }
        Process maven;
        try {
            maven = start(List.of(
                    MAVEN, "-B", "-q", "-Plauncher", "-pl", "tools/kata", "-am", "-Dmaven.test.skip", "package"));
        } catch (IOException e) {
            System.err.println("The course needs Maven (3.8 or newer), and " + MAVEN + " is not on the PATH.");
            return false;
        }
        // Kept in memory, so that it can be shown on a full disk too.
        byte[] log = maven.getInputStream().readAllBytes();
        if (maven.waitFor() != 0) {
            System.err.writeBytes(log);
            System.err.println("Maven could not build the runner. Its error is above.");
            return false;
        }
        return true;
    }

    /** An archive of loaded classes makes every JVM start sooner. A Java that cannot make one runs without. */
    private void archiveClasses() throws IOException, InterruptedException {
        Path draft = runner.resolve("draft.jsa");
        Process java = start(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + root.resolve("tools/kata/src/main/launcher/java.options"),
                "-XX:ArchiveClassesAtExit=" + draft,
                "-cp",
                runner + File.separator + "*",
                "dev.poolcraft.kata.cli.ClassArchive",
                root.toString()));
        java.getInputStream().transferTo(OutputStream.nullOutputStream());
        java.waitFor();
        if (Files.exists(draft)) {
            // A move, because a JVM that has mapped the old archive would crash if that were overwritten.
            Files.move(draft, runner.resolve("classes.jsa"), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private Process start(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        return process;
    }

    /** By content, because archives and shared folders can date a file in the future. */
    private String checksum() throws IOException {
        CRC32 checksum = new CRC32();
        add(root.resolve("pom.xml").toFile(), checksum);
        for (String module : MODULES) {
            add(root.resolve(module).resolve("pom.xml").toFile(), checksum);
            add(root.resolve(module).resolve("src/main").toFile(), checksum);
        }
        return Long.toString(checksum.getValue());
    }

    /** This runs before every command, and {@code java.io} is the quickest way in a JVM that has just started. */
    private static void add(File file, CRC32 checksum) throws IOException {
        checksum.update(file.getName().getBytes(UTF_8));
        String[] names = file.list();
        if (names == null) {
            try (InputStream content = new FileInputStream(file)) {
                checksum.update(content.readAllBytes());
            }
            return;
        }
        Arrays.sort(names);
        for (String name : names) {
            // An editor's lock file is hidden, and may be a link to nowhere.
            if (!name.startsWith(".")) {
                add(new File(file, name), checksum);
            }
        }
    }

    private String javaAndFolder() {
        return String.join(
                "\n", System.getProperty("java.home"), System.getProperty("java.vm.version"), root.toString());
    }

    private static boolean holds(Path file, String text) throws IOException {
        return Files.exists(file) && Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8));
    }
}
