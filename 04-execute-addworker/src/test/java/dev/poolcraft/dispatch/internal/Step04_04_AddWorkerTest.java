package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.testkit.Tasks.TASK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Scenarios(layer = DispatchLayer.class, step = "04.4")
class Step04_04_AddWorkerTest extends GeneratedScenarios {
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
        for (Throwable failure : List.of(new IllegalStateException(), new StackOverflowError())) {
            ThreadFactory broken = mock(ThreadFactory.class);
            when(broken.newThread(any())).thenThrow(failure);

            assertThat(failToStartWith(broken))
                    .as("the listener gets whatever the factory threw")
                    .isSameAs(failure);
        }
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

    @ParameterizedTest
    @CsvSource({
        // state, core size, other workers, spare workers
        "SHUTDOWN, 1, 0, 1, the queued task needs a spare worker",
        "SHUTDOWN, 0, 0, 1, the queued task needs a spare worker even with a core size of 0",
        "SHUTDOWN, 4, 1, 0, the worker that the pool already has will run the queued task",
        "STOP, 1, 0, 0, a stopped pool runs no queued task"
    })
    void aTaskThatCountedOnTheRolledBackWorkerGetsAnother(
            RunState state, int core, int others, int spares, String why) {
        HalfPool overtaken = HalfPool.at(RunState.RUNNING, others, core, core + 1);

        addWorkerOvertakenBy(overtaken, state, Tasks.named("queued"));

        assertThat(overtaken.workers.size()).as("new workers: %s", why).isEqualTo(spares);
        assertThat(overtaken.ctl.workerCount())
                .as("the rolled-back worker holds no slot")
                .isEqualTo(others + spares);
    }

    @RaceTest
    void aRollbackStrandsNoQueuedTask(Race race) {
        race.endSetUp();
        race.thread("submitter", () -> pool.starter.addWorker(TASK, SizeLimit.CORE));
        if (pool.ctl.workerCount() > 0) {
            pool.queue.add(Tasks.named("queued because a worker is counted"));
        }
        pool.moveTo(RunState.SHUTDOWN);
        race.awaitAll();
        race.promise(
                "A task that was queued before the shutdown has a worker",
                pool.queue.isEmpty() || pool.workers.size() > 0);
    }
}
