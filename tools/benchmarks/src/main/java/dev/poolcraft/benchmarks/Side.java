package dev.poolcraft.benchmarks;

import dev.poolcraft.Pools;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One of the two pools that each fixed benchmark compares: ours, or the JDK's. */
@State(Scope.Benchmark)
public class Side {
    @Param({"true", "false"})
    boolean ours;

    ExecutorService fixed(int workers) {
        return ours ? Pools.fixed(workers, Pools.UNBOUNDED) : Executors.newFixedThreadPool(workers);
    }

    ScheduledExecutorService scheduler(int workers) {
        return ours ? Pools.scheduled(workers) : jdkScheduler(workers);
    }

    /** Returns the JDK's scheduler, set to remove a cancelled timer as ours does. Otherwise the heap would fill up. */
    public static ScheduledExecutorService jdkScheduler(int workers) {
        ScheduledThreadPoolExecutor scheduler = new ScheduledThreadPoolExecutor(workers);
        scheduler.setRemoveOnCancelPolicy(true);
        return scheduler;
    }
}
