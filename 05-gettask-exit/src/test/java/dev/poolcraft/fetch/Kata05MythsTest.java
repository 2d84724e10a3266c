package dev.poolcraft.fetch;

import static dev.poolcraft.fetch.Fixtures.sizes;
import static dev.poolcraft.testkit.Tasks.TASK;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.testkit.BlockingTask;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;

/** What the lesson says about whole pools. The myths are tried on your layers and on the JDK's pool. */
class Kata05MythsTest extends ConcurrencyFixture {
    private static final PoolLimits ONE_TO_TWO = sizes(1, 2).withKeepAliveNanos(MILLISECONDS.toNanos(1));

    private final RecordingThreadFactory threads = new RecordingThreadFactory();

    private ElasticPool yours(PoolLimits limits, BlockingQueue<Runnable> queue, Runnable afterExit) {
        ElasticPool pool = new ElasticPool(limits, queue, threads, afterExit);
        afterTest(pool::stop);
        return pool;
    }

    private ThreadPoolExecutor theJdks(PoolLimits limits, BlockingQueue<Runnable> queue) {
        return stopAfterTest(new ThreadPoolExecutor(
                limits.core(), limits.maximum(), limits.keepAliveNanos(), NANOSECONDS, queue, threads));
    }

    private static BlockingTask occupy(Executor pool) {
        BlockingTask task = blockingTask();
        pool.execute(task);
        task.awaitStarted();
        return task;
    }

    @Test
    void noThreadOfYoursIsBornCore() throws Exception {
        theOldestThreadLeaves(yours(ONE_TO_TWO, new SynchronousQueue<>(), () -> {}));
    }

    @Test
    void noThreadOfTheJdksIsBornCore() throws Exception {
        theOldestThreadLeaves(theJdks(ONE_TO_TWO, new SynchronousQueue<>()));
    }

    private void theOldestThreadLeaves(Executor pool) throws InterruptedException {
        BlockingTask onCoreThread = occupy(pool);
        BlockingTask onExtraThread = occupy(pool);
        onCoreThread.release();
        onCoreThread.awaitStarted().join();
        onExtraThread.release();
        Thread extra = onExtraThread.awaitStarted();
        onExtraThread.awaitFinished();
        waitUntil("the remaining worker waits without a time limit", () -> extra.getState() == Thread.State.WAITING);
        assertThat(threads.liveThreads())
                .as("the thread started as \"core\" was idle first and left; the \"extra\" one stays")
                .containsExactly(extra);
    }

    @Test
    void yourWorkersAboveTheMaximumLeaveAFullQueue() throws Exception {
        BlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(1);
        ElasticPool pool = yours(sizes(2, 2), queue, () -> {});
        aWorkerLeavesATaskQueued(
                pool, queue, () -> pool.changeLimits(limits -> limits.withSizes(1, 1)), pool::workerCount);
    }

    @Test
    void theJdksWorkersAboveTheMaximumLeaveAFullQueue() throws Exception {
        ThreadPoolExecutor pool = theJdks(sizes(2, 2), new ArrayBlockingQueue<>(1));
        Runnable shrink = () -> {
            pool.setCorePoolSize(1);
            pool.setMaximumPoolSize(1);
        };
        aWorkerLeavesATaskQueued(pool, pool.getQueue(), shrink, pool::getPoolSize);
    }

    private static void aWorkerLeavesATaskQueued(
            Executor pool, BlockingQueue<Runnable> queue, Runnable shrinkToOne, IntSupplier workers)
            throws InterruptedException {
        BlockingTask first = occupy(pool);
        occupy(pool);
        pool.execute(TASK);
        shrinkToOne.run();
        assertThat(workers.getAsInt())
                .as("busy workers keep the count above a lowered maximum")
                .isEqualTo(2);
        first.release();
        first.awaitStarted().join();
        assertThat(queue)
                .as("the worker above the maximum left without taking the queued task")
                .containsExactly(TASK);
        assertThat(workers.getAsInt()).as("the pool is down to its new maximum").isEqualTo(1);
    }

    @Test
    void thereCanBeMoreLiveThreadsThanTheMaximum() {
        Gate lastLines = gate();
        ElasticPool pool =
                yours(ONE_TO_TWO.withSizes(0, 1), new LinkedBlockingQueue<>(), lastLines::passUninterruptibly);
        pool.execute(TASK);
        lastLines.awaitArrivals(1);
        occupy(pool);
        assertThat(threads.liveThreads())
                .as("a worker gives up its slot before its thread ends, so the next can overlap it")
                .hasSize(2);
        assertThat(pool.workerCount())
                .as("the count itself keeps to the maximum")
                .isEqualTo(1);
    }
}
