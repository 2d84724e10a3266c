package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.RUNNING;
import static dev.poolcraft.ctl.RunState.SHUTDOWN;
import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.mock;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import dev.poolcraft.worker.Worker;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

@Scenarios(layer = TerminationLayer.class, step = "06.5")
class Step06_05_ShutdownNowTest extends GeneratedScenarios {
    private boolean takenBack;

    @Test
    void everyStartedWorkerIsInterrupted() {
        for (RunState from : List.of(RUNNING, SHUTDOWN)) {
            StagedPool pool = new StagedPool(from);
            Worker busy = pool.addBusyStandIn();
            Worker idle = pool.addIdleStandIn();
            pool.termination.shutdownNow();
            assertThat(pool.ctl.state())
                    .as("from %s, a pool that still has workers goes to STOP", from)
                    .isEqualTo(STOP);
            assertThat(busy.thread().isInterrupted())
                    .as("a running task is interrupted: that is the only way to ask it to stop")
                    .isTrue();
            assertThat(idle.thread().isInterrupted())
                    .as("an idle worker is woken, so that it leaves")
                    .isTrue();
            pool.assertMainLockIsFree("the main lock is free again, or no worker could leave");
        }
    }

    @Test
    void aSecondCallInterruptsAndDrainsAgain() {
        StagedPool pool = new StagedPool(STOP, TASK);
        Worker busy = pool.addBusyStandIn();
        assertThat(pool.termination.shutdownNow())
                .as("shutdownNow does not return early at STOP: a task may have been queued since the last call")
                .containsExactly(TASK);
        assertThat(busy.thread().isInterrupted())
                .as("each shutdownNow interrupts, since a task may have swallowed the last interrupt")
                .isTrue();
    }

    @Test
    void queuedTasksAreHandedBackAsTheyAre() {
        TaskFuture<String> future = new TaskFuture<>(() -> "result");
        StagedPool pool = new StagedPool(RUNNING, TASK, future, TASK);
        assertThat(pool.termination.shutdownNow())
                .as("the caller gets every queued task, in order, to run or save elsewhere")
                .containsExactly(TASK, future, TASK);
        assertThat(pool.queue)
                .as("a task that was handed back is no longer in the queue")
                .isEmpty();
        assertThat(future.isDone())
                .as("its future stays open, since a cancelled one could not be run elsewhere")
                .isFalse();
    }

    @Test
    void tasksThatAreNotYetDueAreHandedBackToo() {
        NeverDue first = new NeverDue("first");
        NeverDue second = new NeverDue("second");
        StagedPool pool = new StagedPool(RUNNING, NeverDue.queueOf(first, second));
        assertThat(pool.termination.shutdownNow())
                .as("drainTo and poll leave a delay queue's future tasks behind; they must not vanish")
                .containsExactlyInAnyOrder(first, second);
        assertThat(pool.queue).as("the delay queue is emptied").isEmpty();
    }

    @Test
    void aPoolWithNoWorkersTerminatesAtOnce() {
        StagedPool pool = new StagedPool(RUNNING);
        assertThat(pool.termination.shutdownNow())
                .as("with nothing queued the list is empty")
                .isEmpty();
        pool.assertState(TERMINATED, "with no worker to do it later, shutdownNow itself must end the pool");
    }

    @Test
    void theMainLockIsFreedEvenIfTheQueueThrows() {
        @SuppressWarnings("unchecked") // A mock has no type arguments.
        BlockingQueue<Runnable> broken = mock(BlockingQueue.class, call -> {
            throw new IllegalStateException("thrown by a user's queue");
        });
        StagedPool pool = new StagedPool(RUNNING, broken);

        Throwable unused = catchThrowable(pool.termination::shutdownNow);

        pool.assertMainLockIsFree("unlock in a finally: the queue is the user's code, and may throw");
    }

    @RaceTest
    void aTaskThatIsJustStartingIsInterrupted(Race race) {
        StagedPool pool = new StagedPool(RUNNING);
        pool.startWorker(new TaskFuture<>(() -> new LinkedBlockingQueue<>().take()));
        pool.termination.shutdownNow();
        race.awaitQuiet();
        race.promise(
                "A task that starts as the pool stops is interrupted, and the pool terminates", pool.isTerminated());
    }

    @RaceTest
    void aTaskIsHandedBackOrTakenBackButNotBoth(Race race) {
        NeverDue task = new NeverDue("task");
        StagedPool pool = new StagedPool(RUNNING, NeverDue.queueOf(task));
        race.thread("remover", () -> takenBack = pool.queue.remove(task));
        boolean handedBack = pool.termination.shutdownNow().contains(task);
        race.awaitAll();
        race.promise("Exactly one thread gets the task", handedBack != takenBack);
    }

    @RaceTest
    void thePoolCannotEndBeforeItsQueueIsDrained(Race race) {
        StagedPool pool = new StagedPool(RUNNING, TASK);
        pool.onTerminated = () -> race.promise("The terminated hook finds the queue drained", pool.queue.isEmpty());
        race.thread("checker", pool.termination::tryTerminate);
        pool.termination.shutdownNow();
        race.awaitAll();
    }
}
