package dev.poolcraft.dispatch.internal;

import static dev.poolcraft.testkit.Tasks.TASK;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.RecordingThreadFactory;
import dev.poolcraft.testkit.Tasks;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** Backs what the lesson says. Claims about a whole pool are tried on the JDK's. */
class Kata04MythsTest extends ConcurrencyFixture {
    private static ThreadPoolExecutor jdkPool(int core, int maximum, BlockingQueue<Runnable> queue) {
        return stopAfterTest(new ThreadPoolExecutor(core, maximum, 1, MINUTES, queue, new RecordingThreadFactory()));
    }

    @Test
    void aFullQueueMakesThePoolGrowAndTheNewTaskOvertakes() {
        ThreadPoolExecutor pool = jdkPool(1, 2, new ArrayBlockingQueue<>(1));
        BlockingTask queued = blockingTask();
        BlockingTask later = blockingTask();
        pool.execute(blockingTask());
        pool.execute(queued);
        pool.execute(later);

        later.awaitStarted();
        assertThat(queued.hasStarted())
                .as("the earlier task still waits in its FIFO queue")
                .isFalse();
        assertThatThrownBy(() -> pool.execute(TASK), "only at the maximum does a full queue mean rejection")
                .isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void withAnUnboundedQueueTheMaximumMeansNothing() {
        for (int core : List.of(0, 2)) {
            ThreadPoolExecutor pool = jdkPool(core, 8, new LinkedBlockingQueue<>());
            for (int i = 0; i < 20; i++) {
                pool.execute(blockingTask());
            }
            assertThat(pool.getLargestPoolSize())
                    .as("threads of a pool with core %d", core)
                    .isEqualTo(Math.max(core, 1));
        }
    }

    @Test
    void aTaskPutStraightIntoTheQueueStartsNoWorker() throws Exception {
        ThreadPoolExecutor pool = jdkPool(1, 1, new LinkedBlockingQueue<>());
        BlockingTask task = blockingTask();
        pool.getQueue().put(task);
        assertThat(pool.getPoolSize())
                .as("only execute starts workers on demand")
                .isZero();
        pool.prestartAllCoreThreads();
        task.awaitStarted();
    }

    @Test
    @SuppressWarnings("serial")
    void theRecheckUndoesAnEnqueueThatRacedShutdown() {
        AtomicReference<ThreadPoolExecutor> pool = new AtomicReference<>();
        pool.set(jdkPool(0, 1, new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                pool.get().shutdown();
                return super.offer(task);
            }
        }));
        assertThatThrownBy(() -> pool.get().execute(TASK)).isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.get().getQueue()).as("the task was taken back").isEmpty();
    }

    @Test
    void queueingAndTheRecheckTakeNoLockOfThePool() throws Exception {
        HalfPool pool = HalfPool.at(RunState.RUNNING, 1, 1, 1);
        pool.workers.mainLock().lock();
        try {
            assertThat(compute("submitter", () -> pool.dispatcher.tryExecute(TASK))
                            .join())
                    .as("a task is queued while another thread holds the main lock")
                    .isTrue();
        } finally {
            pool.workers.mainLock().unlock();
        }
    }

    @Test
    void theJdkQueuesATaskForWhichItHasNoThread() {
        ThreadPoolExecutor pool = jdkPool(1, 1, new LinkedBlockingQueue<>());
        pool.setThreadFactory(HalfPool.NO_THREADS);
        pool.execute(TASK);
        assertThat(pool.getQueue()).as("the task was accepted").containsExactly(TASK);
        assertThat(pool.getPoolSize()).as("and nobody will run it").isZero();
    }

    @Test
    void theJdkStrandsATaskThatCountedOnARolledBackWorker() {
        ThreadPoolExecutor pool = jdkPool(1, 1, new LinkedBlockingQueue<>());
        pool.setThreadFactory(body -> {
            pool.execute(TASK);
            pool.shutdown();
            return new Thread(body);
        });
        assertThatThrownBy(() -> pool.execute(Tasks.named("first task")))
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.getQueue()).as("the second task was accepted").containsExactly(TASK);
        assertThat(pool.getPoolSize()).as("and nobody will run it").isZero();
        assertThat(pool.isTerminated()).as("so the pool cannot terminate").isFalse();
    }
}
