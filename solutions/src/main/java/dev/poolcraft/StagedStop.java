package dev.poolcraft;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.internal.reporting.FailureLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Ends a pool by ever firmer means, in a bounded time. */
final class StagedStop {
    private StagedStop() {}

    static StopReport stop(ThreadPool pool, Duration drain, Duration afterInterrupt) {
        long drainNanos = Durations.toNanos(drain, "drain");
        long afterInterruptNanos = Durations.toNanos(afterInterrupt, "afterInterrupt");
        pool.shutdown();
        List<Runnable> dropped = new ArrayList<>(pool.removeTasksNotDueWithin(drainNanos));
        dropped.forEach(pool::discard);
        if (!awaitTermination(pool, drainNanos)) {
            List<Runnable> unstarted = pool.shutdownNow();
            // Before the wait: a running task may be waiting for one of these futures.
            unstarted.forEach(pool::discard);
            dropped.addAll(unstarted);
            awaitTermination(pool, afterInterruptNanos);
        }
        PoolDump dump = pool.dump();
        List<WorkerDump> stuck = dump.workers().stream()
                .filter(worker -> worker.task().isPresent())
                .toList();
        if (!stuck.isEmpty()) {
            FailureLog.logger().log(System.Logger.Level.WARNING, () -> "Threads did not stop in " + dump);
        }
        return new StopReport(pool.isTerminated(), dropped, stuck);
    }

    /** An interrupt ends this wait and, as the flag is set again, the next one too. */
    private static boolean awaitTermination(ThreadPool pool, long nanos) {
        try {
            return pool.awaitTermination(nanos, NANOSECONDS);
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
