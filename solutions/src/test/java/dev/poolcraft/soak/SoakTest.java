package dev.poolcraft.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ChildJvm;
import java.nio.file.Path;
import java.util.List;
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
        System.out.print(ChildJvm.run(
                folder,
                List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"),
                Soak.class,
                Long.toString(SEED),
                System.getProperty("soak.seconds", "10"),
                System.getProperty("soak.tasks", "0")));
    }
}
