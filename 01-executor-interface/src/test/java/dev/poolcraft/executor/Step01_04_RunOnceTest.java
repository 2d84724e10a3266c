package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Running a future calls its task at most once, and turns whatever happens into the outcome. */
@Scenarios(layer = FutureLayer.class, step = "01.4")
class Step01_04_RunOnceTest extends GeneratedScenarios {
    private int calls;
    private final TaskFuture<String> future = new TaskFuture<>(() -> "call " + ++calls);

    @Test
    void theTasksValueBecomesTheResult() throws Exception {
        future.run();

        assertThat(future.isDone())
                .as("run should end the future, or its waiters wait for ever")
                .isTrue();
        assertThat(future.get()).isEqualTo("call 1");
    }

    @Test
    void whateverTheTaskThrowsBecomesTheFailure() {
        for (Throwable failure : Tasks.everyKindOfFailure()) {
            RecordingFuture failing = new RecordingFuture(Tasks.failingWith(failure));

            assertThatCode(failing::run)
                    .as(
                            "nothing that the task throws may escape run: it would kill the worker and leave the future open")
                    .doesNotThrowAnyException();
            Thread.interrupted(); // An answer may set the flag again for a task that threw InterruptedException.

            assertThat(failing.isDone()).as("a failure should end the future").isTrue();
            assertThat(failing.failuresSet)
                    .as("run should hand the task's %s to setException, which subclasses override", failure)
                    .containsExactly(failure);
        }
    }

    @Test
    void anEndedFutureDoesNotRun() {
        future.set("ended early");

        future.run();

        assertThat(calls)
                .as("a task must not run once its future has ended: it may charge a card")
                .isZero();
    }

    @Test
    void theOutcomeGoesThroughSet() {
        List<String> seen = new ArrayList<>();
        new TaskFuture<>(() -> "answer") {
            @Override
            protected void set(String value) {
                seen.add(value);
            }
        }.run();

        assertThat(seen).as("run should call set, which subclasses override").containsExactly("answer");
    }

    @Test
    void theRunnerIsClaimedOnlyWhileTheTaskRuns() throws Exception {
        BlockingTask task = blockingTask();
        TaskFuture<String> slow = new TaskFuture<>(task, "done");
        HelperThread<Void> runner = start("runner", slow::run);
        task.awaitStarted();

        assertThat(slow.claimRunner())
                .as("run should hold the claim, so that cancel can find the thread")
                .isFalse();
        task.release();
        runner.join();
        assertThat(slow.claimRunner())
                .as("run should end with releaseRunner(), or the future keeps hold of a thread that has moved on")
                .isTrue();
    }

    @Test
    void aCallThatLosesTheClaimDoesNotReleaseIt() throws Exception {
        compute("winner", future::claimRunner).join();

        future.run();

        assertThat(future.claimRunner())
                .as("release only a claim that you won: freeing the winner's lets a third call run the task again")
                .isFalse();
    }

    @RaceTest
    void twoThreadsCallTheTaskOnce(Race race) {
        race.endSetUp();

        race.thread("first", future::run);
        race.thread("second", future::run);
        race.awaitAll();

        race.promise("The task runs exactly once", calls == 1);
    }
}
