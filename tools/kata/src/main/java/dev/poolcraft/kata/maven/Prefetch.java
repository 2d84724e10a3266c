package dev.poolcraft.kata.maven;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.launcher.Launcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes Maven fetch all that the course needs, by building the course's POMs around one empty class and test each.
 *
 * <p>{@code dependency:go-offline} would miss what plugins fetch only as they run, such as Surefire's JUnit provider,
 * and a build of the course itself would stop at the learner's first open step.
 */
public record Prefetch(Course course, PrintWriter out) {
    private static final String MAIN = "package prefetch;\n/** Empty. */\npublic class %s {}\n";
    private static final String TEST = "class %sTest { @org.junit.jupiter.api.Test void runs() {} }\n";

    /** Maven notes here which server a file came from, and ignores the file under settings that name another. */
    private static final String ORIGINS = "_remote.repositories";

    /**
     * Returns whether Maven succeeded. If not, its errors have been printed.
     *
     * @param repository a folder to fill for other machines, or null for the user's own local repository
     */
    public boolean fetch(@Nullable Path repository) throws IOException, InterruptedException {
        // Inside the course, so that the build finds its .mvn folder.
        try (TempDirectory stage = TempDirectory.in(course.stateDirectory())) {
            layOut(stage.path());
            boolean built = build(stage.path(), repository);
            if (built && repository != null) {
                for (Path origins : TextFiles.under(repository, ORIGINS)) {
                    Files.delete(origins);
                }
            }
            return built;
        }
    }

    void layOut(Path stage) throws IOException {
        List<Path> modules = new ArrayList<>(
                Launcher.MODULES.stream().map(course.root()::resolve).toList());
        course.allKatas().stream().map(Kata::directory).forEach(modules::add);
        if (course.hasReference()) {
            modules.add(course.solutions());
            modules.add(course.solutions().resolve("tracks"));
        }
        copy(course.root().resolve("pom.xml"), stage);
        for (Path module : modules) {
            copy(module.resolve("pom.xml"), stage);
            // The reference profile compiles all the katas' tests together, so their names must differ.
            String name = "Module" + modules.indexOf(module);
            Path sources = stage.resolve(course.relative(module)).resolve("src");
            write(sources.resolve("main/java/prefetch/" + name + ".java"), MAIN.formatted(name));
            write(sources.resolve("test/java/" + name + "Test.java"), TEST.formatted(name));
        }
        for (Kata kata : course.allKatas()) {
            // It switches on the katas' profile.
            copy(kata.directory().resolve("steps.yaml"), stage);
        }
    }

    private void copy(Path file, Path stage) throws IOException {
        FileUtils.copyFile(file.toFile(), stage.resolve(course.relative(file)).toFile());
    }

    private static void write(Path file, String text) throws IOException {
        FileUtils.write(file.toFile(), text, StandardCharsets.UTF_8);
    }

    private boolean build(Path stage, @Nullable Path repository) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(
                "--file=" + stage.resolve("pom.xml"),
                // Otherwise Maven remembers for a day that the mirror lacked a file.
                "--update-snapshots",
                course.hasReference() ? "-Plauncher,diagrams,reference" : "-Plauncher,diagrams",
                "-Dkatas.skip=false",
                // A JVM for each module's one test would take longer than all the downloads.
                "-DforkCount=0",
                // Maven fetches a plugin even to skip it, and these empty jars must stay out of the repository.
                "-Dmaven.install.skip",
                "-Dmaven.javadoc.skip",
                "clean",
                "install"));
        if (repository != null) {
            arguments.add("-Dmaven.repo.local=" + repository);
        }
        Process maven =
                Maven.command(arguments).directory(course.root().toFile()).start();
        List<String> log = new ArrayList<>();
        try (BufferedReader lines = maven.inputReader()) {
            lines.lines().forEach(line -> {
                log.add(line);
                if (line.matches("\\[INFO] Building .*\\[\\d+/\\d+]")) {
                    out.println(line.replace("[INFO] Building", "Fetching for"));
                }
            });
        }
        boolean built = maven.waitFor() == 0;
        if (!built) {
            log.stream().filter(line -> !line.startsWith("[INFO]")).forEach(out::println);
        }
        return built;
    }
}
