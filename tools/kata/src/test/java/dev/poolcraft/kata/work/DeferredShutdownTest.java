package dev.poolcraft.kata.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.Scanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(60)
@DisabledOnOs(OS.WINDOWS) // There, destroy() gives a process no chance to finish.
class DeferredShutdownTest {
    /** A change that goes on until its input ends. */
    public static void main(String[] arguments) {
        DeferredShutdown.run(
                () -> {
                    System.out.println("begun");
                    return new Scanner(System.in, UTF_8).hasNext();
                },
                result -> "finished");
    }

    @Test
    void aChangeThatHasBegunIsFinishedAndReported() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader said = process.inputReader()) {
            assertThat(said.lines().anyMatch("begun"::equals)).isTrue();

            process.toHandle().destroy();

            assertThat(said.readLine()).startsWith("Interrupted.");
            process.getOutputStream().close();
            assertThat(said.readLine()).isEqualTo("finished");
        } finally {
            process.destroyForcibly();
        }
    }
}
