package dev.poolcraft.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.poolcraft.executor.TaskFuture.Phase;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cancelling ends a pending future at once, and its interrupt hits that task and no other. */
@Scenarios(layer = FutureLayer.class, step = "01.6")
class Step01_06_CancelTest extends GeneratedScenarios {
    private int calls;
    private boolean cancelled;
    private final RecordingFuture future = new RecordingFuture(() -> "call " + ++calls);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTaskCancelledBeforeItStartsNeverRuns(boolean interrupt) {
        assertThat(future.cancel(interrupt))
                .as("cancel should succeed on a pending future")
                .isTrue();
        assertThat(future.movePhase(Phase.CANCELLED, Phase.CANCELLED))
                .as("cancel should leave the phase at CANCELLED: a runner does not move on while it is INTERRUPTING")
                .isTrue();
        future.run();

        assertThat(calls).as("a cancelled task must not start").isZero();
        assertThat(future.isCancelled())
                .as("the future should say that it was cancelled")
                .isTrue();
        assertThat(future.cancel(interrupt))
                .as("a second cancel ends nothing, and should say so")
                .isFalse();
        assertThat(future.doneCalls)
                .as("the cancel that wins should call finish(), which calls done()")
                .isOne();
    }

    @Test
    void anEndedFutureCannotBeCancelled() throws Exception {
        future.run();

        assertThat(future.cancel(true))
                .as("it is too late to cancel a future that has a result")
                .isFalse();
        assertThat(future.get()).isEqualTo("call 1");
    }

    @Test
    void cancellingWakesTheWaiters() throws Exception {
        HelperThread<Throwable> waiter =
                compute("waiter", () -> catchThrowable(future::get)).awaitBlocked();

        future.cancel(false);

        assertThat(waiter.join()).as("what get throws").isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunningTaskIsInterruptedOnlyOnRequest(boolean interrupt) throws Exception {
        BlockingTask task = blockingTask();
        TaskFuture<String> running = new TaskFuture<>(task, "too late");
        HelperThread<Void> runner = start("runner", running::run);
        task.awaitStarted();

        assertThat(running.cancel(interrupt))
                .as("a running task's future can still be cancelled")
                .isTrue();
        task.release();
        runner.join();

        assertThat(task.wasInterrupted())
                .as("cancel(true) should interrupt the task, and cancel(false) should let it finish in peace")
                .isEqualTo(interrupt);
        assertThatThrownBy(running::get, "the task's result should be thrown away")
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void thePhaseIsFinalBeforeDoneIsCalled() {
        AtomicBoolean wasFinal = new AtomicBoolean();
        new TaskFuture<>(() -> "unused") {
            @Override
            protected void done() {
                wasFinal.set(movePhase(Phase.CANCELLED, Phase.CANCELLED));
            }
        }.cancel(true);

        assertThat(wasFinal.get())
                .as("move to CANCELLED before finish(): done() may be slow or throw, and the runner spins until then")
                .isTrue();
    }

    @Test
    void theRunnerKeepsItsInterruptFlag() {
        future.claimRunner();
        future.cancel(false);
        Thread.currentThread().interrupt();

        future.releaseRunner();

        assertThat(Thread.interrupted())
                .as("awaitCancelInterrupt should leave the flag alone: the interrupt may be somebody else's")
                .isTrue();
    }

    @RaceTest
    void cancelAndRunAgreeOnWhoWon(Race race) {
        race.endSetUp();

        race.thread("worker", future::run);
        race.thread("canceller", () -> cancelled = future.cancel(true));
        race.awaitAll();

        race.promise("Exactly one thread ends the future", future.doneCalls == 1);
        race.promise("cancel returns true just if the future ends up cancelled", cancelled == future.isCancelled());
    }

    @RaceTest
    void theInterruptNeverHitsTheNextTask(Race race) {
        Semaphore mayReturn = new Semaphore(0);
        Semaphore cancelIsOver = new Semaphore(0);
        TaskFuture<String> first = new TaskFuture<>(mayReturn::acquireUninterruptibly, "done");
        race.thread("worker", () -> {
            first.run();
            // Like any pool worker, it clears what the last task left behind, and moves on.
            Thread.interrupted();
            race.step("starts its next task");
            cancelIsOver.acquireUninterruptibly();
            race.promise(
                    "A cancel's interrupt never hits the thread's next task",
                    !Thread.currentThread().isInterrupted());
        });
        race.awaitQuiet();
        race.endSetUp();

        race.thread("canceller", () -> {
            mayReturn.release();
            first.cancel(true);
            cancelIsOver.release();
        });
        race.awaitAll();
    }

    @RaceTest
    void aTaskThatIsJustStartingIsInterruptedOrNeverStarts(Race race) {
        TaskFuture<String> endless = new TaskFuture<>(Tasks::sleepUntilInterrupted, "unused");
        race.endSetUp();

        race.mustFinish("After cancel(true), a task either never starts or is interrupted");
        race.thread("worker", endless::run);
        race.thread("canceller", () -> endless.cancel(true));
        race.awaitAll();
    }
}
