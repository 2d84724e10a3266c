package dev.poolcraft.benchmarks.drawn;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.Pools;
import dev.poolcraft.SegmentQueue;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.benchmarks.Side;
import dev.poolcraft.policy.CallerRunsPolicy;
import io.netty.util.HashedWheelTimer;
import io.netty.util.Timeout;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.jboss.threads.EnhancedQueueExecutor;

/** What the drawn workloads run on. Each has a pool, a scheduler, or both. */
enum Contender {
    POOLCRAFT("Poolcraft"),
    JDK("JDK"),
    /** The control: it shows how much of the gain is the queue's. */
    JDK_ON_OUR_QUEUE("JDK's pool, our queue"),
    /** What changing only the class name gives. */
    CONSTRUCTOR("our pool, JDK's queue"),
    JBOSS("JBoss"),
    JETTY("Jetty"),
    FORK_JOIN("ForkJoinPool"),
    NETTY("Netty, 10 ms ticks");

    /** What the schedulers have in common. */
    interface Scheduler {
        Object schedule(Runnable task, long delayNanos);

        void cancel(Object timer);

        void stop();
    }

    final String title;

    Contender(String title) {
        this.title = title;
    }

    Optional<ExecutorService> pool(int workers, int bound) {
        return Optional.ofNullable(
                switch (this) {
                    case POOLCRAFT -> callerRuns(Pools.fixed(workers, bound));
                    case CONSTRUCTOR ->
                        callerRuns(new ThreadPool(workers, workers, 0, MINUTES, new LinkedBlockingQueue<>(bound)));
                    case JDK -> jdkPool(workers, new LinkedBlockingQueue<>(bound));
                    case JDK_ON_OUR_QUEUE -> jdkPool(workers, new SegmentQueue<>(bound));
                    case JBOSS -> jbossPool(workers, bound);
                    case JETTY -> bound == Pools.UNBOUNDED ? new JettyPool(workers) : null;
                    case FORK_JOIN -> bound == Pools.UNBOUNDED ? forkJoinPool(workers) : null;
                    case NETTY -> null;
                });
    }

    Optional<Scheduler> scheduler(int workers) {
        return Optional.ofNullable(
                switch (this) {
                    case POOLCRAFT -> new Standard(Pools.scheduled(workers));
                    case JDK -> new Standard(Side.jdkScheduler(workers));
                    // It is a scheduler from Java 25 on.
                    case FORK_JOIN ->
                        forkJoinPool(workers) instanceof ScheduledExecutorService pool ? new Standard(pool) : null;
                    case NETTY -> new Netty(new HashedWheelTimer(10, MILLISECONDS));
                    default -> null;
                });
    }

    private static ThreadPool callerRuns(ThreadPool pool) {
        pool.setRejectedExecutionHandler(new CallerRunsPolicy());
        return pool;
    }

    private static ExecutorService jdkPool(int workers, BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(workers, workers, 0, MINUTES, queue, new ThreadPoolExecutor.CallerRunsPolicy());
    }

    private static ExecutorService jbossPool(int workers, int bound) {
        return new EnhancedQueueExecutor.Builder()
                .setCorePoolSize(workers)
                .setMaximumPoolSize(workers)
                .setMaximumQueueSize(bound)
                .setQueueLimited(bound != Pools.UNBOUNDED)
                .setHandoffExecutor(Runnable::run)
                .setRegisterMBean(false)
                .build();
    }

    private static ExecutorService forkJoinPool(int workers) {
        return new ForkJoinPool(workers, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, /* asyncMode= */ true);
    }

    private record Standard(ScheduledExecutorService pool) implements Scheduler {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // It comes back to cancel.
        public Object schedule(Runnable task, long delayNanos) {
            return pool.schedule(task, delayNanos, NANOSECONDS);
        }

        @Override
        public void cancel(Object timer) {
            ((Future<?>) timer).cancel(false);
        }

        @Override
        public void stop() {
            pool.shutdownNow();
        }
    }

    private record Netty(HashedWheelTimer wheel) implements Scheduler {
        @Override
        public Object schedule(Runnable task, long delayNanos) {
            return wheel.newTimeout(timeout -> task.run(), delayNanos, NANOSECONDS);
        }

        @Override
        public void cancel(Object timer) {
            ((Timeout) timer).cancel();
        }

        @Override
        public void stop() {
            wheel.stop();
        }
    }
}
