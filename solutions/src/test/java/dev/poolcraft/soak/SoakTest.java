package dev.poolcraft.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Set {@code soak.seed}, {@code soak.seconds} or {@code soak.tasks} for another or a longer run. */
class SoakTest {
    private static final long SEED = Long.getLong("soak.seed", 1);

    @Test
    @Timeout(120)
    void everyTaskHasOneFateInEverySetup() throws Exception {
        try (Soak soak = new Soak(SEED)) {
            soak.playEverySetup(1_000);
            assertThat(soak.fates()).containsOnlyKeys(Fate.values());
        }
    }

    /** It needs no limit of its own: each wait in the soak has one. */
    @Test
    @Tag("slow")
    void theHeapStaysFlat(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("soak.txt");
        Process soak = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Soak.class.getName(),
                        Long.toString(SEED),
                        System.getProperty("soak.seconds", "10"),
                        System.getProperty("soak.tasks", "0"))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int exitCode = soak.waitFor();
            String report = Files.readString(output);
            assertThat(exitCode).as(report).isZero();
            System.out.print(report);
        } finally {
            soak.destroyForcibly();
        }
    }
}
