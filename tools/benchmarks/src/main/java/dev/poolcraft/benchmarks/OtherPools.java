package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.Growth;
import dev.poolcraft.Pools;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.jdk.PoolcraftExecutor;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A flood through each other way to build a pool. Where the JDK has no such option, its plain pool is the peer. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class OtherPools extends Timing {
    private static final int FLOOD = 20_000;
    private static final int WORKERS = 8;
    private static final Duration LIMIT = Duration.ofSeconds(10);

    /** The ways. */
    public enum Kind {
        SINGLE,
        SCHEDULER,
        /** The JDK's constructor, with the JDK's queue. */
        CONSTRUCTOR,
        /** The subclass of the JDK's pool, made from a builder. */
        JDK_TYPED,
        THREADS_FIRST,
        PRIORITIES,
        /** The pool that the remaining kinds add one option to. */
        PLAIN,
        TIMING,
        ALERTS,
        MAX_QUEUE_WAIT,
        TRACE_SUBMISSIONS
    }

    @Param
    Kind kind;

    private ExecutorService executor;

    @Setup
    public void start(Side side) {
        executor = side.ours ? ours() : theirs();
    }

    @TearDown
    public void stop() {
        executor.shutdownNow();
    }

    @Benchmark
    @OperationsPerInvocation(FLOOD)
    public void floodThrough() throws InterruptedException {
        Work.flood(executor, FLOOD, Work::nothing);
    }

    private ExecutorService ours() {
        ThreadPoolBuilder fixed = ThreadPool.builder().threads(WORKERS).queueCapacity(Pools.UNBOUNDED);
        return switch (kind) {
            case SINGLE -> Pools.single(Pools.UNBOUNDED);
            case SCHEDULER -> Pools.scheduled(WORKERS);
            case CONSTRUCTOR -> new ThreadPool(WORKERS, WORKERS, 0, MINUTES, new LinkedBlockingQueue<>());
            case THREADS_FIRST ->
                fixed.threads(1, WORKERS).growth(Growth.THREADS_FIRST).build();
            case PRIORITIES -> fixed.priorities().build();
            case JDK_TYPED -> new PoolcraftExecutor(fixed);
            case PLAIN -> fixed.build();
            case TIMING -> fixed.timing().build();
            case ALERTS ->
                fixed.alertAfterRunning(LIMIT).alertAfterWaiting(LIMIT).build();
            case MAX_QUEUE_WAIT -> fixed.maxQueueWait(LIMIT).build();
            case TRACE_SUBMISSIONS -> fixed.traceSubmissions().build();
        };
    }

    private ExecutorService theirs() {
        return switch (kind) {
            case SINGLE -> Executors.newSingleThreadExecutor();
            case SCHEDULER -> Executors.newScheduledThreadPool(WORKERS);
            default -> Executors.newFixedThreadPool(WORKERS);
        };
    }
}
