package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Request time-outs: many are pending, and each is cancelled long before it is due. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class HeadlineTimers extends Timing {
    private static final int PENDING = 100_000;

    @Param({"POOLCRAFT", "JDK", "JBOSS"})
    Contender pool;

    @Param({"2", "8", "64"})
    int workers;

    private final Future<?>[] timers = new Future<?>[PENDING];
    private final SplittableRandom random = new SplittableRandom(1);
    private ScheduledExecutorService scheduler;
    private int oldest;

    @Setup
    public void start() {
        scheduler = pool.scheduler(workers);
        for (int i = 0; i < PENDING; i++) {
            timers[i] = schedule();
        }
    }

    @TearDown
    public void stop() {
        scheduler.shutdownNow();
    }

    /** It warms up until the heap has stopped growing: the first touch of each page adds half to either pool's time. */
    @Benchmark
    @Warmup(iterations = 20, time = 300, timeUnit = MILLISECONDS)
    public void scheduleThenCancel() {
        timers[oldest].cancel(false);
        timers[oldest] = schedule();
        oldest = (oldest + 1) % PENDING;
    }

    private Future<?> schedule() {
        return scheduler.schedule(Work::nothing, random.nextInt(30_000, 60_000), MILLISECONDS);
    }
}
