package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.executor.TaskFuture.Phase;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A future ends once, and whoever sees that it has ended sees how. */
@Scenarios(layer = FutureLayer.class, step = "01.3")
class Step01_03_OutcomeTest extends GeneratedScenarios {
    private final RecordingFuture future = new RecordingFuture(() -> "never called");

    @ParameterizedTest
    @CsvSource(
            value = {"answer", "null"},
            nullValues = "null")
    void aValueComesBackFromEveryGet(String value) throws Exception {
        future.set(value);

        assertThat(future.isDone()).as("set should end the future").isTrue();
        assertNotLeftCompleting(future);
        assertThat(future.get())
                .as("get should return what was set; null is a result too")
                .isEqualTo(value);
        assertThat(future.get())
                .as("get should not use the result up: there may be many readers")
                .isEqualTo(value);
    }

    @Test
    void everyKindOfFailureComesBackWrapped() {
        for (Throwable failure : Tasks.everyKindOfFailure()) {
            TaskFuture<String> failed = new TaskFuture<>(() -> "never called");

            failed.setException(failure);

            assertThat(failed.isDone())
                    .as("a failure should end the future too")
                    .isTrue();
            assertNotLeftCompleting(failed);
            assertThatThrownBy(
                            failed::get, "get should throw an ExecutionException whose cause is the task's %s", failure)
                    .isInstanceOf(ExecutionException.class)
                    .cause()
                    .isSameAs(failure);
        }
    }

    @Test
    void anExceptionCanBeAResult() throws Exception {
        TaskFuture<Exception> diagnosis = new TaskFuture<>(() -> null);
        Exception finding = new Exception("found, not thrown");

        diagnosis.set(finding);

        assertThatCode(diagnosis::get)
                .as("the phase says whether the task failed; the type of the outcome does not")
                .doesNotThrowAnyException();
        assertThat(diagnosis.get()).isSameAs(finding);
    }

    @ParameterizedTest
    @EnumSource(names = {"CANCELLED", "INTERRUPTING"})
    void aCancelledFutureHasNoResult(Phase cancelled) {
        future.movePhase(Phase.PENDING, cancelled);

        future.set("too late");

        assertThatThrownBy(
                        future::get,
                        "in phase %s get should throw CancellationException, whatever the task goes on to return",
                        cancelled)
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void theFirstOutcomeStands() throws Exception {
        future.set("first");
        future.set("second");
        future.setException(new IllegalStateException("third"));

        assertThat(future.get())
                .as("a result that someone may have read must never change")
                .isEqualTo("first");
        assertThat(future.doneCalls)
                .as("only the winner should call finish(), which calls done()")
                .isOne();
    }

    @Test
    void theDoneHookCanReadTheResult() {
        List<Throwable> seen = new ArrayList<>();
        TaskFuture<String> watched = new TaskFuture<>(() -> "never called") {
            @Override
            protected void done() {
                seen.add(catchThrowable(this::get));
            }
        };

        watched.setException(new IllegalStateException("disk full"));

        assertThat(seen)
                .as("finish() should come last, because done() may call get()")
                .hasSize(1)
                .allMatch(ExecutionException.class::isInstance, "get threw ExecutionException");
    }

    @RaceTest
    void ofTwoOutcomesExactlyOneWins(Race race) throws Exception {
        List<String> left = new ArrayList<>();
        List<String> right = new ArrayList<>();
        race.endSetUp();

        race.thread("left", () -> {
            future.set("left");
            left.add(future.get());
        });
        race.thread("right", () -> {
            future.set("right");
            right.add(future.get());
        });
        race.awaitAll();

        race.promise("Exactly one thread ends the future", future.doneCalls == 1);
        race.promise("Everyone reads the same result", left.equals(List.of(future.get())) && right.equals(left));
    }

    @RaceTest
    void whoeverSeesDoneSeesTheValue(Race race) {
        race.endSetUp();

        race.thread("writer", () -> future.set("answer"));
        race.thread("reader", () -> {
            if (future.isDone()) {
                race.promise("Once isDone() is true, get() returns the value", "answer".equals(future.get()));
            }
        });
        race.awaitAll();
    }

    private static void assertNotLeftCompleting(TaskFuture<?> future) {
        assertThat(future.movePhase(Phase.COMPLETING, Phase.COMPLETING))
                .withFailMessage("The phase is still COMPLETING after complete has returned, so report would wait for"
                        + " ever. Once the outcome is stored, complete should write the final phase.")
                .isFalse();
    }
}
