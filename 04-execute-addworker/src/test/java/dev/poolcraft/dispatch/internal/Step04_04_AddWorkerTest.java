package dev.poolcraft.dispatch.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class Step04_04_AddWorkerTest extends GeneratedScenarios {
    private static final Runnable TASK = HalfPool.task("task");
    private static final Runnable QUEUED = HalfPool.task("queued");

    private final HalfPool pool = new HalfPool(1, 2);

    @Test
    void theWorkerRunsOnTheFactorysThreadWithItsFirstTask() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        CompletableFuture<Thread> ranOn = new CompletableFuture<>();
        pool.threads = threads;
        pool.runLoop = worker -> ranOn.complete(Thread.currentThread());

        assertThat(pool.starter.addWorker(TASK, SizeLimit.CORE))
                .as("an empty, running pool has room for a worker")
                .isTrue();

        waitUntil("the worker's thread has been started and calls the run loop", ranOn::isDone);
        assertThat(threads.threads())
                .as("the run loop is called on the one thread that the factory made")
                .containsExactly(ranOn.get());
        assertThat(pool.takeFirstTasks())
                .as("the worker is in the set, with its first task")
                .containsExactly(TASK);
        assertThat(pool.ctl.workerCount()).as("the worker holds one slot").isEqualTo(1);
    }

    @Test
    void startWorkerFillsASlotThatIsHeldAlready() {
        pool.starter.reserveSlot(TASK, SizeLimit.CORE);
        assertThat(pool.starter.startWorker(TASK))
                .as("the caller holds the slot, so no limit applies any more")
                .isTrue();
        assertThat(pool.ctl.workerCount())
                .as("startWorker reserves no second slot")
                .isEqualTo(1);
    }

    @Test
    void withoutASlotNoThreadIsMade() {
        pool.starter.addWorker(TASK, SizeLimit.CORE);
        pool.threads = mock(ThreadFactory.class);
        assertThat(pool.starter.addWorker(TASK, SizeLimit.CORE))
                .as("the pool has its core size already")
                .isFalse();
        verify(pool.threads, never().description("the slot comes first, because making a thread is slow"))
                .newThread(any());
        assertThat(pool.ctl.workerCount())
                .as("no slot was taken, so none is given back")
                .isEqualTo(1);
    }

    @Test
    void theFactoryIsCalledWithNoLockHeld() {
        AtomicBoolean locked = new AtomicBoolean();
        pool.threads = body -> {
            locked.set(pool.workers.mainLock().isLocked());
            return new Thread(body);
        };
        pool.starter.addWorker(TASK, SizeLimit.CORE);
        assertThat(locked)
                .as("the main lock is not held around the factory: a slow one would hold up every shutdown and exit")
                .isFalse();
    }

    private Throwable failToStartWith(ThreadFactory broken) {
        List<Throwable> causes = new ArrayList<>();
        pool.threads = broken;
        pool.failures = cause -> {
            assertThat(pool.ctl.workerCount())
                    .as("the listener is told after the rollback, so that it can try again")
                    .isZero();
            assertThat(pool.workers.mainLock().isLocked())
                    .as("the listener is called with no lock held")
                    .isFalse();
            causes.add(cause);
        };
        pool.termination = mock(TerminationCheck.class);

        assertThat(pool.starter.addWorker(TASK, SizeLimit.CORE))
                .as("no worker started, so the task is still the caller's")
                .isFalse();

        assertThat(pool.ctl.workerCount())
                .as("the slot is given back, or the pool is a worker short for ever")
                .isZero();
        assertThat(pool.workers.size()).as("no dead worker stays in the set").isZero();
        verify(pool.termination, atLeastOnce().description("every rollback checks for termination"))
                .tryTerminate();
        assertThat(causes).as("the listener hears once why the start failed").hasSize(1);
        return causes.get(0);
    }

    @Test
    void aFactoryThatReturnsNullIsRolledBack() {
        assertThat(failToStartWith(HalfPool.NO_THREADS)).hasMessageContaining("returned null");
    }

    @Test
    void aFactoryThatThrowsIsRolledBack() {
        RuntimeException failure = new IllegalStateException("from the factory");
        assertThat(failToStartWith(body -> {
                    throw failure;
                }))
                .as("the listener gets the factory's own exception")
                .isSameAs(failure);
    }

    @Test
    void aFactoryThatThrowsAnErrorIsRolledBack() {
        Error failure = new StackOverflowError("from the factory");

        assertThat(failToStartWith(body -> {
                    throw failure;
                }))
                .as("the listener gets errors too")
                .isSameAs(failure);
    }

    @Test
    void aThreadThatWillNotStartIsRolledBack() {
        // The JVM throws an OutOfMemoryError here, but JUnit would take a real one for the end of the run.
        Error failure = new Error("unable to create a native thread");
        assertThat(failToStartWith(body -> new Thread(body) {
                    @Override
                    public synchronized void start() {
                        throw failure;
                    }
                }))
                .as("the listener gets the error from Thread.start")
                .isSameAs(failure);
    }

    @Test
    void aThreadThatTheFactoryStartedRunsNothing() throws Exception {
        RecordingThreadFactory threads = new RecordingThreadFactory();
        AtomicBoolean ran = new AtomicBoolean();
        pool.runLoop = worker -> ran.set(true);
        assertThat(failToStartWith(body -> {
                    Thread thread = threads.newThread(body);
                    thread.start();
                    return thread;
                }))
                .hasMessageContaining("started already");
        threads.awaitLiveThreads(0);
        assertThat(ran)
                .as("the task went back to the caller, so it must not run here as well")
                .isFalse();
    }

    /** While the first thread is being made, another submitter queues a task and then the state moves. */
    private static void addWorkerOvertakenBy(HalfPool pool, RunState state, Runnable... queued) {
        pool.failures = mock(StartFailureListener.class);
        pool.threads = body -> {
            pool.threads = Thread::new;
            pool.queue.addAll(List.of(queued));
            pool.moveTo(state);
            return new Thread(body);
        };
        assertThat(pool.starter.addWorker(TASK, SizeLimit.MAXIMUM))
                .as("%s came first, so the task is still the caller's", state)
                .isFalse();
        assertThat(pool.takeFirstTasks())
                .as("the refused task is given to no worker")
                .isEmpty();
        verify(pool.failures, never().description("a shutdown is no failure")).workerStartFailed(any());
    }

    @Test
    void aShutdownWhileTheThreadIsMadeIsRolledBack() {
        addWorkerOvertakenBy(pool, RunState.SHUTDOWN);
        assertThat(pool.ctl.state())
                .as("with the slot given back, the pool can end")
                .isEqualTo(RunState.TIDYING);
    }

    @Test
    void aTaskThatCountedOnTheRolledBackWorkerGetsAnother() {
        for (int core : List.of(1, 0)) {
            HalfPool overtaken = new HalfPool(core, core + 1);

            addWorkerOvertakenBy(overtaken, RunState.SHUTDOWN, QUEUED);

            assertThat(overtaken.workers.size())
                    .as("a task is queued, so a pool with a core size of %d needs a spare worker", core)
                    .isEqualTo(1);
            assertThat(overtaken.ctl.workerCount())
                    .as("only the spare worker holds a slot")
                    .isEqualTo(1);
        }
    }

    @Test
    void noSpareWorkerStartsUnderStop() {
        addWorkerOvertakenBy(pool, RunState.STOP, QUEUED);
        assertThat(pool.ctl.workerCount())
                .as("a stopped pool runs no queued task")
                .isZero();
    }

    @RaceTest
    void aWorkerIsInTheSetBeforeItRuns(Race race) {
        pool.runLoop = worker -> race.promise(
                "A worker is in the set before it runs, or a shutdown could not reach it", pool.workers.size() == 1);
        race.endSetUp();
        pool.starter.addWorker(TASK, SizeLimit.CORE);
        race.awaitQuiet();
    }

    @RaceTest
    void aRollbackStrandsNoQueuedTask(Race race) {
        race.endSetUp();
        race.thread("submitter", () -> pool.starter.addWorker(TASK, SizeLimit.CORE));
        if (pool.ctl.workerCount() > 0) {
            pool.queue.add(HalfPool.task("queued because a worker is counted"));
        }
        pool.moveTo(RunState.SHUTDOWN);
        race.awaitAll();
        race.promise(
                "A task that was queued before the shutdown has a worker",
                pool.queue.isEmpty() || pool.workers.size() > 0);
    }

    @Test
    void noSpareWorkerStartsIfThePoolHasAnother() {
        HalfPool staffed = HalfPool.at(RunState.RUNNING, 1, 4, 4);
        addWorkerOvertakenBy(staffed, RunState.SHUTDOWN, QUEUED);
        assertThat(staffed.ctl.workerCount())
                .as("the worker that the pool already has will run the queued task, so no spare one is needed")
                .isEqualTo(1);
    }

    @Override
    protected Layer layer(Race race) {
        return new DispatchLayer(race, "04.4");
    }
}
