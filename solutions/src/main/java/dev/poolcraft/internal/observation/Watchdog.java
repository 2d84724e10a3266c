package dev.poolcraft.internal.observation;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.Failure;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.internal.admission.OnDemandLoop;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.worker.Worker;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/**
 * Watches the clock for a pool whose workers may all be stuck: it reports tasks that run or wait too long, and drops
 * those whose wait has passed its deadline. Its thread sleeps until the first moment at which that can happen, and lives
 * only while the pool has workers or tasks.
 */
public final class Watchdog {

    /** The three limits in nanoseconds, each {@link #OFF} unless it has been set. */
    public record Limits(long alertAfterRunning, long alertAfterWaiting, long maxQueueWait) {
        public static final long OFF = Long.MAX_VALUE;

        public boolean anyIsSet() {
            return shortest() != OFF;
        }

        long shortest() {
            return Math.min(alertAfterRunning, Math.min(alertAfterWaiting, maxQueueWait));
        }
    }

    private final Limits limits;
    private final PoolCore core;
    private final Activities activities;
    private final Failures failures;
    private final Expiry expiry;
    private final OnDemandLoop loop;

    // For the watchdog's thread alone.
    private WeakReference<Runnable> lastLongWait = new WeakReference<>(null);
    private Deadline quietUntil = Deadline.after(0, NANOSECONDS);
    private long lastReportNanos;

    public Watchdog(
            Limits limits,
            PoolCore core,
            Activities activities,
            Failures failures,
            Expiry expiry,
            ThreadFactory threads) {
        this.limits = limits;
        this.core = core;
        this.activities = activities;
        this.failures = failures;
        this.expiry = expiry;
        this.loop = new OnDemandLoop(this::isNeeded, lastPause -> check(), threads);
    }

    /** Starts the thread, unless it is running. To be called by each new worker. */
    public void start() {
        Throwable noThread = loop.start(0);
        if (noThread != null) {
            failures.report(Failure.Kind.NO_THREAD, null, noThread, null);
        }
    }

    /** Has the thread check whether it is still needed. */
    public void wake() {
        loop.wake();
    }

    private boolean isNeeded() {
        // Not TERMINATED: the last wake-up comes in TIDYING, when a late submitter may still have a task in the queue.
        return !core.state().ctl().state().isAtLeast(RunState.TIDYING)
                && (core.state().ctl().workerCount() > 0 || !core.getQueue().isEmpty());
    }

    /** Reports or drops whatever has passed its limit, and returns the least time until anything else can. */
    private long check() {
        try {
            long untilLongRun = reportLongRuns();
            long untilExpiry = dropExpired();
            return Math.min(Math.min(untilLongRun, untilExpiry), reportLongWait());
        } catch (RuntimeException | OutOfMemoryError failure) {
            FailureLog.error("A pool's watchdog will try again", failure);
            return limits.shortest();
        }
    }

    private long reportLongRuns() {
        long limit = limits.alertAfterRunning();
        if (limit == Limits.OFF) {
            return limit;
        }
        long soonest = limit;
        for (Worker worker : activities.workers()) {
            Activity activity = Activity.of(worker);
            Runnable queued = activity.task;
            long started = activity.startedNanos.get();
            long ran = Activities.nanosRunning(activity);
            if (ran < limit) {
                soonest = Math.min(soonest, limit - ran);
            } else if (queued != null && activity.reportedStart != started) {
                activity.reportedStart = started;
                Stacks stack = Stacks.of("The limit is " + inMillis(limit), List.of(activities.dump(worker)));
                failures.report(Failure.Kind.RAN_TOO_LONG, QueuedTask.unwrap(queued), stack, queued);
            }
        }
        return soonest;
    }

    private long dropExpired() {
        long limit = limits.maxQueueWait();
        Runnable oldest;
        while (limit != Limits.OFF && (oldest = activities.oldestQueued()) != null) {
            long waited = QueuedTask.nanosWaited(oldest, System.nanoTime());
            if (waited < limit) {
                return limit - waited;
            }
            removeAndExpire(oldest);
        }
        return limit;
    }

    private void removeAndExpire(Runnable queued) {
        // Not core.remove, which would run the terminated hook before we end the task.
        if (core.getQueue().remove(queued)) {
            expiry.expire(queued);
        }
    }

    /** In a backlog every task waits too long, so this reports the oldest, and at most one in each span of the limit. */
    private long reportLongWait() {
        long limit = limits.alertAfterWaiting();
        Runnable oldest = limit == Limits.OFF ? null : activities.oldestQueued();
        if (oldest == null) {
            return limit;
        }
        if (Futures.isCancelled(QueuedTask.unwrap(oldest))) {
            removeAndExpire(oldest); // Nobody waits for it, and it hides those behind it.
            return 0;
        }
        long now = System.nanoTime();
        long waited = QueuedTask.nanosWaited(oldest, now);
        // A periodic task is the same object each time, so it is the same wait only if it began before our report.
        if (lastLongWait.refersTo(oldest) && waited >= now - lastReportNanos) {
            return limit;
        }
        long left = Math.max(limit - waited, quietUntil.nanosLeft());
        if (left > 0) {
            return left;
        }
        lastLongWait = new WeakReference<>(oldest);
        lastReportNanos = now;
        quietUntil = Deadline.after(limit, NANOSECONDS);
        String message = "It has waited " + inMillis(waited) + ", in a queue of "
                + core.getQueue().size();
        failures.report(
                Failure.Kind.WAITED_TOO_LONG, QueuedTask.unwrap(oldest), Stacks.of(message, activities.dump()), oldest);
        return limit;
    }

    private static String inMillis(long nanos) {
        return NANOSECONDS.toMillis(nanos) + " ms";
    }
}
