package dev.poolcraft.shutdown;

import static dev.poolcraft.shutdown.StagedPool.REFUSE;
import static dev.poolcraft.shutdown.StagedPool.fixedSize;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.Gate;
import dev.poolcraft.testkit.RecordingThreadFactory;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;

/** What the lesson says about whole pools, tried on yours and on the JDK's. */
class Kata06MythsTest extends ConcurrencyFixture {

    private static PoolCore yours() {
        return stopAfterTest(
                new PoolCore(fixedSize(1), new LinkedBlockingQueue<>(), new RecordingThreadFactory(), REFUSE));
    }

    private static List<ExecutorService> bothPools() {
        return List.of(yours(), stopAfterTest(new JdkPool()));
    }

    private static final class JdkPool extends ThreadPoolExecutor {
        JdkPool() {
            super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), new RecordingThreadFactory());
        }

        @SuppressWarnings({"deprecation", "removal"})
        void finalizeNow() {
            super.finalize();
        }
    }

    @Test
    void shutdownNowDoesNotCancelQueuedTasks() throws Exception {
        for (ExecutorService pool : bothPools()) {
            pool.execute(blockingTask());
            Future<String> queued = pool.submit(() -> "result");
            List<Runnable> unstarted = pool.shutdownNow();
            pool.awaitTermination(1, DAYS);
            assertThat(queued.isDone())
                    .as("the future of a queued task outlives %s, still open", pool)
                    .isFalse();
            unstarted.forEach(Runnable::run);
            assertThat(queued.get())
                    .as("a task that was handed back can be run elsewhere")
                    .isEqualTo("result");
        }
    }

    @Test
    void aTaskThatIgnoresTheInterruptKeepsThePoolAlive() throws Exception {
        for (ExecutorService pool : bothPools()) {
            Gate deaf = gate();
            pool.execute(deaf::passUninterruptibly);
            deaf.awaitArrivals(1);
            pool.shutdownNow();
            assertThat(pool.awaitTermination(10, MILLISECONDS))
                    .as("%s cannot force a task to end", pool)
                    .isFalse();
            deaf.open();
            assertThat(pool.awaitTermination(1, DAYS))
                    .as("it terminates when the task chooses to end")
                    .isTrue();
        }
    }

    @Test
    void shutdownDoesNotWaitAndWaitingDoesNotShutDown() throws Exception {
        for (ExecutorService pool : bothPools()) {
            assertThat(pool.awaitTermination(1, MILLISECONDS))
                    .as("%s is idle, but nobody has shut it down", pool)
                    .isFalse();
            pool.execute(blockingTask());
            pool.shutdown();
            assertThat(pool.isTerminated())
                    .as("shutdown has returned while a task of %s is unfinished", pool)
                    .isFalse();
        }
    }

    @Test
    void aTaskCanShutItsOwnPoolDownButNotOutliveIt() throws Exception {
        for (ExecutorService pool : bothPools()) {
            Future<Boolean> sawTheEnd = pool.submit(() -> {
                pool.shutdown();
                return pool.awaitTermination(10, MILLISECONDS);
            });
            assertThat(sawTheEnd.get())
                    .as("%s cannot terminate while the task that waits for it runs", pool)
                    .isFalse();
        }
    }

    @Test
    void anInterruptedCloseCancelsWhatWasQueued() {
        PoolCore pool = yours();
        pool.execute(blockingTask());
        Future<String> queued = pool.submit(() -> "result");
        Thread.currentThread().interrupt();
        pool.close();
        assertThat(Thread.interrupted()).as("close keeps the interrupt").isTrue();
        assertThat(queued.isCancelled())
                .as("close has no list to return, so it ends the futures itself")
                .isTrue();
    }

    @Test
    void todaysJdkShutsNothingDownInFinalize() {
        JdkPool pool = stopAfterTest(new JdkPool());
        pool.finalizeNow();
        assertThat(pool.isShutdown()).as("finalize no longer shuts a pool down").isFalse();
    }

    @Test
    void theJdksExecutorsHaveCloseFrom19() {
        assertThat(AutoCloseable.class.isAssignableFrom(ExecutorService.class))
                .as("ExecutorService is AutoCloseable from JDK 19 on")
                .isEqualTo(Runtime.version().feature() >= 19);
    }
}
