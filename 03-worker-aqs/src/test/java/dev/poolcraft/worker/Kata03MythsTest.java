package dev.poolcraft.worker;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.HelperThread;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** Backs what the lesson says. Claims about a whole pool are tried on the JDK's. */
class Kata03MythsTest extends ConcurrencyFixture {
    private final RecordingThreadFactory threads = new RecordingThreadFactory();

    private ThreadPoolExecutor oneWorkerPool() {
        return stopAfterTest(new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), threads));
    }

    @Test
    void cancelAndShutdownNowBothInterruptARunningTask() {
        ThreadPoolExecutor pool = oneWorkerPool();
        BlockingTask cancelled = blockingTask();
        Future<?> future = pool.submit(cancelled);
        cancelled.awaitStarted();
        future.cancel(true);
        cancelled.awaitInterrupted();

        BlockingTask stopped = blockingTask();
        pool.execute(stopped);
        stopped.awaitStarted();
        pool.shutdownNow();
        stopped.awaitFinished();
        assertThat(stopped.wasInterrupted())
                .as("shutdownNow interrupts a running task")
                .isTrue();
    }

    @Test
    void oneWorkerRunsManyTasksAndSubmittersDoNotWaitForItsLock() throws Exception {
        ThreadPoolExecutor pool = oneWorkerPool();
        BlockingTask holdsTheLock = blockingTask();
        pool.execute(holdsTheLock);
        Thread worker = holdsTheLock.awaitStarted();
        Future<Thread> next = pool.submit(Thread::currentThread);
        holdsTheLock.release();
        assertThat(next.get()).as("the same worker runs the next task").isSameAs(worker);
    }

    @Test
    void aTaskThatShutsItsPoolDownIsNotInterrupted() throws Exception {
        ThreadPoolExecutor pool = oneWorkerPool();
        Future<Boolean> interrupted = pool.submit(() -> {
            pool.shutdown();
            return Thread.interrupted();
        });
        assertThat(interrupted.get())
                .as("the JDK's worker lock is not reentrant either")
                .isFalse();
    }

    @Test
    void threadInterruptedClearsTheFlagAndSoDoesInterruptedException() {
        Thread.currentThread().interrupt();
        assertThat(List.of(Thread.currentThread().isInterrupted(), Thread.interrupted(), Thread.interrupted()))
                .as("isInterrupted reads the flag; interrupted() reads and clears it, and never sets it")
                .containsExactly(true, true, false);

        Thread.currentThread().interrupt();
        assertThatThrownBy(new LinkedBlockingQueue<>()::take, "a flag set earlier ends the next wait at once")
                .isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).as("throwing cleared the flag").isFalse();
    }

    @Test
    void anInterruptDoesNotEndTheWaitForAWorkersLock() throws Exception {
        Worker worker = Workers.busy();
        HelperThread<Boolean> waiter = compute("waiter", () -> {
            worker.lock();
            return Thread.interrupted();
        });
        waiter.awaitBlocked().interrupt();
        worker.unlock();
        assertThat(waiter.join())
                .as("lock returns normally, with the flag still set")
                .isTrue();
    }

    @Test
    void byExecuteAFailureEndsTheThreadUnwrappedAndThePoolReplacesIt() throws Exception {
        ThreadPoolExecutor pool = oneWorkerPool();
        IOException sneaked = new IOException();
        pool.execute(Tasks.throwing(sneaked));
        Thread first = threads.threads().get(0);
        first.join();
        assertThat(threads.uncaught())
                .as("even a checked exception arrives as it is")
                .containsExactly(sneaked);
        assertThat(pool.submit(Thread::currentThread).get()).isNotSameAs(first);
    }

    @Test
    void bySubmitTheFutureKeepsTheFailureAndTheHookSeesNone() {
        RuntimeException failure = new IllegalStateException();
        TaskFuture<Void> future = new TaskFuture<>(Tasks.throwing(failure), null);
        TaskHooks hooks = mock(TaskHooks.class);
        ExitHandler exits = mock(ExitHandler.class);
        Worker worker = Workers.withFirstTask(future);

        new WorkerLoop(new Ctl(), () -> null, hooks, exits).runWorker(worker);

        verify(hooks).afterExecute(worker, future, null);
        verify(exits).processWorkerExit(worker, false);
        assertThatThrownBy(future::get)
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
    }
}
