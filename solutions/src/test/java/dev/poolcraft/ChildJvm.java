package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a class of the tests in a JVM of its own, so that it can have a small heap. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Returns what the class prints, and fails unless it exits with zero. An interrupt kills the JVM. */
    public static String run(Path folder, List<String> options, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output.txt");
        Process jvm = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int exitCode = jvm.waitFor();
            String printed = Files.readString(output);
            assertThat(exitCode).as(printed).isZero();
            return printed;
        } finally {
            jvm.destroyForcibly();
        }
    }
}
