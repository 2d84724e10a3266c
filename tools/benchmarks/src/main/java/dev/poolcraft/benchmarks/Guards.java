package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.Pools;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.policy.CallerRunsPolicy;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Workloads on which tuning for tiny tasks could cost time. Each score is the time a task, or a pool. */
@SuppressWarnings("NullAway.Init")
public class Guards extends Timing {
    private static final int TASKS = 1_000;
    private static final int SMALL_QUEUE = 16;

    /** A fixed pool of each size. */
    @State(Scope.Benchmark)
    public static class Fixed extends Side {
        @Param({"2", "8", "64"})
        int workers;

        ExecutorService executor;

        ExecutorService create() {
            return fixed(workers);
        }

        @Setup
        public void start() throws InterruptedException {
            executor = create();
            Work.flood(executor, workers, Work::nothing);
        }

        @TearDown
        public void stop() {
            executor.shutdownNow();
        }
    }

    /** A fixed pool with a small queue and the caller-runs policy. */
    public static class Small extends Fixed {
        @Override
        ExecutorService create() {
            if (ours) {
                ThreadPool pool = Pools.fixed(workers, SMALL_QUEUE);
                pool.setRejectedExecutionHandler(new CallerRunsPolicy());
                return pool;
            }
            var queue = new ArrayBlockingQueue<Runnable>(SMALL_QUEUE);
            return new ThreadPoolExecutor(
                    workers, workers, 0, MINUTES, queue, new ThreadPoolExecutor.CallerRunsPolicy());
        }
    }

    /** A cached pool. */
    public static class Cached extends Side {
        ExecutorService executor;

        @Setup
        public void start() {
            executor = ours ? Pools.cached(Pools.UNBOUNDED) : Executors.newCachedThreadPool();
        }

        @TearDown
        public void stop() {
            executor.shutdownNow();
        }
    }

    /** A scheduler with two threads. */
    public static class Scheduler extends Side {
        ScheduledExecutorService executor;

        @Setup
        public void start() {
            executor = scheduler(2);
        }

        @TearDown
        public void stop() {
            executor.shutdownNow();
        }
    }

    /** A thread for each core that never stops computing. */
    @State(Scope.Benchmark)
    public static class BusyCores {
        private volatile boolean stopped;

        @Setup
        public void start() {
            for (int i = 0; i < Runtime.getRuntime().availableProcessors(); i++) {
                new Thread(() -> {
                            while (!stopped) {
                                Work.burn(1_000);
                            }
                        })
                        .start();
            }
        }

        @TearDown
        public void stop() {
            stopped = true;
        }
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void tasksOf20Micros(Fixed fixed) throws InterruptedException {
        Work.flood(fixed.executor, TASKS, () -> Work.burn(20_000));
    }

    @Benchmark
    @OperationsPerInvocation(TASKS / 4)
    public void blockingTasks(Fixed fixed) throws InterruptedException {
        Work.flood(fixed.executor, TASKS / 4, () -> LockSupport.parkNanos(200_000));
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void smallQueueCallerRuns(Small small) throws InterruptedException {
        Work.flood(small.executor, TASKS, Work::nothing);
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void smallQueueCallerRuns2Micros(Small small) throws InterruptedException {
        Work.flood(small.executor, TASKS, () -> Work.burn(2_000));
    }

    @Benchmark
    @OperationsPerInvocation(TASKS)
    public void cachedFlood(Cached cached) throws InterruptedException {
        Work.flood(cached.executor, TASKS, Work::nothing);
    }

    @Benchmark
    public Integer cachedRoundTrip(Cached cached) throws InterruptedException, ExecutionException {
        return cached.executor.submit(() -> 1).get();
    }

    @Benchmark
    public Integer roundTripOnBusyCores(Fixed fixed, BusyCores busy) throws InterruptedException, ExecutionException {
        return fixed.executor.submit(() -> 1).get();
    }

    /** A request's time-out on a quiet service: the only timer pending, and cancelled at once. */
    @Benchmark
    public boolean loneTimeOut(Scheduler scheduler) {
        return scheduler.executor.schedule(Work::nothing, 30, SECONDS).cancel(false);
    }

    @Benchmark
    @Warmup(iterations = UNTIL_COMPILED, time = 300, timeUnit = MILLISECONDS)
    public boolean createAndClose(Side side) throws InterruptedException {
        ExecutorService executor = side.fixed(2);
        Work.flood(executor, 2, Work::nothing);
        executor.shutdown();
        return executor.awaitTermination(1, MINUTES);
    }
}
