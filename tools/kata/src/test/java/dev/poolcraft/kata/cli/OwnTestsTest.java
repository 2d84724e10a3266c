package dev.poolcraft.kata.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class OwnTestsTest {
    private static final String OWN = "01-counter/src/test/java/dev/poolcraft/executor/MyCounterTest.java";

    private ScratchCourse course;

    @BeforeEach
    void addOwnTest(@TempDir Path parent) throws IOException {
        course = ScratchCourse.tiny(parent).solveFirst(3);
        Files.writeString(course.root().resolve(OWN), """
                package dev.poolcraft.executor;

                class MyCounterTest {
                    @org.junit.jupiter.api.Test
                    void twoIsThree() {
                        org.junit.jupiter.api.Assertions.assertEquals(2, 3);
                    }
                }
                """);
    }

    @Test
    void aLayerThatDoesNotCompileIsExplainedOnce() throws IOException {
        course.edit(ScratchCourse.COUNTER, "first + second;", "first + second");

        assertThat(course.kata("check").out())
                .contains("FAIL  01 MyCounterTest")
                .containsOnlyOnce("does not compile");
        assertThat(course.kata("doctor").out()).containsOnlyOnce("does not compile");
    }

    @Test
    void checkRunsThemWithTheirKataAndTheyCountTowardsNoProgress() throws IOException {
        Result current = course.kata("check");
        assertThat(current.out()).contains("Every step passes.", "FAIL  01 MyCounterTest (your own)", OWN + ":6");
        assertThat(current.exitCode()).isEqualTo(1);
        assertThat(course.kata("check", "02").exitCode()).isZero();
        assertThat(course.kata("list").out()).contains("3 of 3 steps done.");

        course.edit(OWN, "2, 3", "2, 2");
        assertThat(course.kata("check", "MyCounterTest").out().strip())
                .isEqualTo("pass  01 MyCounterTest (your own) (1 test)");
    }

    @Test
    void oneThatDoesNotCompileFailsAlone() throws IOException {
        course.edit(OWN, "(2, 3);", "(2, 3)");

        assertThat(course.kata("check", "1.1").out()).contains("pass  01.1", "FAIL  01 MyCounterTest", "';' expected");
    }
}
