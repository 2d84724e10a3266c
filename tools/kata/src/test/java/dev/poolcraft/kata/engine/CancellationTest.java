package dev.poolcraft.kata.engine;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A save cancels the check that is under way, by interrupting the thread that waits for it. */
@Timeout(120)
class CancellationTest {
    private static final String RACE_TEST =
            "01-counter/src/test/java/dev/poolcraft/executor/Step01_02_IncrementTest.java";

    @Test
    void aCancelledSearchGivesNoVerdictAndTheNextRunGetsItsOwn(@TempDir Path folder) throws Exception {
        Path signal = folder.resolve("searching");
        ScratchCourse scratch = ScratchCourse.tiny(folder)
                .solveFirst(3)
                .edit(
                        RACE_TEST,
                        "race.awaitAll();",
                        "race.awaitAll(); new java.io.File(System.getProperty(\"signal\")).createNewFile();");
        Course course = scratch.course();
        Settings endlessSearch = Settings.of(course)
                .forRuns(1)
                .withProperties(Map.of("race.randomSchedules", "999999999", "signal", signal.toString()));

        try (Engine engine = Engine.open(course, endlessSearch)) {
            FutureTask<Verdict> search = new FutureTask<>(() -> run(engine, course, "01.2"));
            Thread waiting = new Thread(search);
            waiting.start();
            while (!Files.exists(signal)) {
                assertThatThrownBy(() -> search.get(10, MILLISECONDS)).isInstanceOf(TimeoutException.class);
            }
            waiting.interrupt();
            assertThatThrownBy(search::get).hasCauseInstanceOf(CancellationException.class);

            assertThat(run(engine, course, "01.1")).isEqualTo(new Verdict(1, null));
            scratch.edit(COUNTER, "first + second", "first - second");
            assertThat(run(engine, course, "01.1").failure().message()).contains("two and three");
        }
    }

    private static Verdict run(Engine engine, Course course, String step) {
        return engine.run(Sources.ofLearner(course), Check.of(course, course.step(step)));
    }
}
