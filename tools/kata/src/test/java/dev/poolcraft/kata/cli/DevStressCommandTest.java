package dev.poolcraft.kata.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(180)
class DevStressCommandTest {
    private static final String RACE_TEST =
            "01-counter/src/test/java/dev/poolcraft/executor/Step01_02_IncrementTest.java";

    @TempDir
    Path folder;

    @Test
    void aScenarioThatTheLoopSkipsIsNoFind() throws IOException {
        Result result = ScratchCourse.tiny(folder)
                .edit(RACE_TEST, "(Race race) throws Exception {", "(Race race) throws Exception { race.elapsed();")
                .kata("dev", "stress");
        assertThat(result.out()).contains("Steps: 1,", "In all: race slips 1, caught by race tests 1, by the loop 0.");
        assertThat(result.exitCode()).isZero();
    }
}
