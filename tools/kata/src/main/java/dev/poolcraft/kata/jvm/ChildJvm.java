package dev.poolcraft.kata.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Starts JVMs that are like this one, but limited in memory. */
public final class ChildJvm {
    static final int HEAP_MEGABYTES = 256;

    /** What HotSpot exits with under {@code ExitOnOutOfMemoryError}. */
    static final int OUT_OF_MEMORY_EXIT = 3;

    private static final List<String> FLAGS = List.of(
            "-ea",
            "-Xmx" + HEAP_MEGABYTES + "m",
            "-XX:MaxMetaspaceSize=" + HEAP_MEGABYTES + "m",
            // A future would swallow the error, and leave a JVM that can no longer be trusted.
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            // Each run loads the layers and their tests afresh, so it pays to compile them after fewer calls.
            "-XX:CompileThresholdScaling=0.3",
            "-XX:-UsePerfData",
            "-XX:+DisplayVMOutputToStderr",
            "-Xlog:disable",
            "-Dfile.encoding=UTF-8",
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8");

    private ChildJvm() {}

    /** The runner's own class path, which holds the testkit and its libraries and none of the pool, and then those. */
    public static List<Path> classPathWith(List<Path> classes) {
        Stream<Path> own = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of);
        return Stream.concat(own, classes.stream()).map(Path::toAbsolutePath).toList();
    }

    static ProcessBuilder command(List<String> flags, List<Path> classes, String mainClass, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(FLAGS);
        // The launcher's archive of classes, which fits because the class path starts with the runner's.
        String archive = System.getProperty("kata.archive");
        if (archive != null) {
            command.add("-XX:SharedArchiveFile=" + archive);
        }
        command.addAll(flags);
        command.add(mainClass);
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        // The scripts clear these too, but an IDE or Maven may have started this JVM. They would clash with FLAGS.
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        // In the environment, the class path stays clear of Windows' limit on the length of a command.
        builder.environment().put("CLASSPATH", StringUtils.join(classPathWith(classes), File.pathSeparator));
        return builder;
    }

    /**
     * Runs a program to its end, copying what it prints to {@code out}.
     *
     * @return its exit code, which is not 0 if it had to be stopped
     */
    public static int runMain(
            List<Path> classes, String mainClass, List<String> arguments, Duration limit, PrintWriter out)
            throws IOException, InterruptedException {
        return runMain(List.of(), classes, mainClass, arguments, limit, out);
    }

    /** The same, with further flags for the JVM. */
    public static int runMain(
            List<String> flags,
            List<Path> classes,
            String mainClass,
            List<String> arguments,
            Duration limit,
            PrintWriter out)
            throws IOException, InterruptedException {
        Process process = command(flags, classes, mainClass, arguments)
                .redirectErrorStream(true)
                .start();
        try {
            process.getOutputStream().close();
            CompletableFuture<Void> copied = CompletableFuture.runAsync(
                    () -> process.inputReader(UTF_8).lines().forEach(out::println));
            boolean ended = process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
            kill(process);
            copied.join();
            if (!ended) {
                out.println("The program was stopped, because it had not ended after " + limit.toSeconds() + " s.");
            }
            return process.waitFor();
        } finally {
            kill(process);
            out.flush();
        }
    }

    /** Goes through the handle, because {@code Process.destroy} would close the output before it has been read. */
    static void kill(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.toHandle().destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
