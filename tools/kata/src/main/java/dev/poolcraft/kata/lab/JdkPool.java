package dev.poolcraft.kata.lab;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The JDK's pool as a lab pool, to show that a myth is false there too. */
final class JdkPool implements LabPool {
    private final ThreadPoolExecutor pool;

    /** The JDK's pool does not tell STOP from SHUTDOWN, so this remembers which was asked for. */
    private volatile boolean stopped;

    JdkPool(PoolSettings settings, ThreadFactory threads, Consumer<Runnable> onRefusal) {
        RejectedExecutionHandler handler = handler(settings.policy());
        pool =
                new ThreadPoolExecutor(
                        settings.core(),
                        settings.max(),
                        settings.keepAlive(),
                        TimeUnit.MILLISECONDS,
                        queue(settings.queue()),
                        threads) {
                    @Override
                    public List<Runnable> shutdownNow() {
                        stopped = true;
                        return super.shutdownNow();
                    }
                };
        pool.allowCoreThreadTimeOut(settings.coreTimeout());
        pool.setRejectedExecutionHandler((task, executor) -> {
            onRefusal.accept(task);
            handler.rejectedExecution(task, executor);
        });
    }

    private static RejectedExecutionHandler handler(PoolSettings.Policy policy) {
        return switch (policy) {
            case ABORT -> new ThreadPoolExecutor.AbortPolicy();
            case DISCARD -> new ThreadPoolExecutor.DiscardPolicy();
            case DISCARD_OLDEST -> new ThreadPoolExecutor.DiscardOldestPolicy();
            case CALLER_RUNS -> new ThreadPoolExecutor.CallerRunsPolicy();
        };
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // Every lab task is Delayed.
    private static BlockingQueue<Runnable> queue(PoolSettings.QueueChoice choice) {
        return switch (choice.kind()) {
            case ARRAY -> new ArrayBlockingQueue<>(choice.capacity());
            case LINKED -> new LinkedBlockingQueue<>(choice.capacity());
            case HANDOFF -> new SynchronousQueue<>();
            case DELAY -> new DelayQueue();
        };
    }

    @Override
    public BlockingQueue<Runnable> queue() {
        return pool.getQueue();
    }

    @Override
    public ExecutorService executor() {
        return pool;
    }

    @Override
    public int workerCount() {
        return pool.getPoolSize();
    }

    @Override
    public String runState() {
        if (pool.isTerminated()) {
            return "TERMINATED";
        }
        if (stopped) {
            return "STOP";
        }
        return pool.isShutdown() ? "SHUTDOWN" : "RUNNING";
    }

    @Override
    public void prestart() {
        pool.prestartAllCoreThreads();
    }

    @Override
    public void resize(int core, int max) {
        // At no moment may the core size be above the maximum.
        pool.setMaximumPoolSize(Math.max(max, pool.getMaximumPoolSize()));
        pool.setCorePoolSize(core);
        pool.setMaximumPoolSize(max);
    }
}
