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
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** A periodic task uses one future for all its runs, until it throws or is cancelled. */
@Scenarios(layer = FutureLayer.class, step = "01.7")
class Step01_07_RunAndResetTest extends GeneratedScenarios {
    private int calls;
    private int runsInProgress;
    private TaskFuture<String> slow;
    private final TaskFuture<String> future = new TaskFuture<>(() -> "call " + ++calls);

    @Test
    void theTaskCanRunAgainAndAgain() {
        for (int run = 1; run <= 3; run++) {
            assertThat(future.runAndReset())
                    .as("run %d went well, so it should return true", run)
                    .isTrue();
            assertThat(calls).as("each run should call the task once").isEqualTo(run);
            assertThat(future.isDone())
                    .as("the future should stay pending, ready for the next run")
                    .isFalse();
        }
    }

    @Test
    void aFailureEndsTheSeries() {
        for (Throwable failure : Tasks.everyKindOfFailure()) {
            RecordingFuture failing = new RecordingFuture(Tasks.failingWith(failure));
            AtomicBoolean runAgain = new AtomicBoolean();

            assertThatCode(() -> runAgain.set(failing.runAndReset()))
                    .as("nothing that the task throws may escape runAndReset, not even an Error")
                    .doesNotThrowAnyException();
            Thread.interrupted(); // An answer may set the flag again for a task that threw InterruptedException.

            assertThat(runAgain.get())
                    .as("false tells a scheduler not to run the task again")
                    .isFalse();
            assertThat(failing.isDone())
                    .as("the failure should end the future, or nobody can learn of it")
                    .isTrue();
            assertThat(failing.failuresSet)
                    .as("the task's %s should go to setException, where a scheduler hears of it", failure)
                    .containsExactly(failure);
        }
    }

    @Test
    void aCancelledTaskDoesNotRunAgain() {
        future.runAndReset();
        future.cancel(false);

        assertThat(future.runAndReset())
                .as("false tells a scheduler not to run the task again")
                .isFalse();
        assertThat(calls).as("no run should start after the cancel").isOne();
    }

    @Test
    void aCancelDuringTheRunEndsTheSeries() throws Exception {
        HelperThread<Boolean> runner = startALongRun();

        slow.cancel(true);

        assertThat(runner.join())
                .as("the task returned normally but was cancelled meanwhile, so it must not be scheduled again")
                .isFalse();
    }

    @Test
    void aCallThatFindsTheTaskRunningReturnsFalse() {
        startALongRun();

        assertThat(slow.runAndReset())
                .as("this call did not run the task; if both said true, the next run would be scheduled twice")
                .isFalse();
    }

    @Test
    void aCallThatLosesTheClaimDoesNotReleaseIt() {
        startALongRun();

        slow.runAndReset();

        assertThat(slow.claimRunner())
                .as("release only a claim that you won: freeing the winner's lets the next run overlap this one")
                .isFalse();
    }

    @RaceTest
    void noRunStartsAfterOneHasFailed(Race race) {
        TaskFuture<String> failing = new TaskFuture<>(() -> {
            throw new Exception("failure " + ++calls);
        });
        race.endSetUp();

        race.thread("first", failing::runAndReset);
        race.thread("second", failing::runAndReset);
        race.awaitAll();

        race.promise("No run starts once a failure has ended the future: claim, then check", calls == 1);
    }

    @RaceTest
    void runsNeverOverlap(Race race) {
        TaskFuture<String> periodic = new TaskFuture<>(() -> {
            race.promise("Two runs of one task never overlap", ++runsInProgress == 1);
            race.step("is inside the task");
            runsInProgress--;
            return "unused";
        });
        race.endSetUp();

        race.thread("first", periodic::runAndReset);
        race.thread("second", periodic::runAndReset);
        race.awaitAll();
    }

    /** Returns once another thread is inside the task of {@code slow}. */
    private HelperThread<Boolean> startALongRun() {
        BlockingTask task = blockingTask();
        slow = new TaskFuture<>(task, "unused");
        HelperThread<Boolean> runner = compute("runner", slow::runAndReset);
        task.awaitStarted();
        return runner;
    }
}
