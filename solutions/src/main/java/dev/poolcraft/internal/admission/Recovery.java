package dev.poolcraft.internal.admission;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;

/**
 * Finishes what a lack of threads or memory has left undone: it keeps trying to start a worker for queued tasks that
 * have none, and to take a pool that is shut down to its end.
 *
 * <p>The tries are made by a thread of its own, which does not come from the pool's factory and lives only while it is
 * needed. If the JVM cannot give that one either, a worker on its way out stays to do the job.
 */
public final class Recovery {
    private static final long FIRST_PAUSE_NANOS = MILLISECONDS.toNanos(10);
    private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(1);

    private final PoolCore core;
    private final Runnable finishShutdown;
    private final BooleanSupplier reportBacklog;
    private final OnDemandLoop retries;

    /** Whether memory ran out in the middle of something that a shutdown depends on. */
    private volatile boolean shutdownUnfinished;

    /**
     * Creates the recovery of one pool.
     *
     * @param finishShutdown ends the queued tasks that the shutdown will not let run; it may be called repeatedly
     * @param reportBacklog reports the failures for which there was no memory, and says whether it could
     */
    public Recovery(PoolCore core, Runnable finishShutdown, BooleanSupplier reportBacklog, ThreadFactory threads) {
        this.core = core;
        this.finishShutdown = finishShutdown;
        this.reportBacklog = reportBacklog;
        this.retries = new OnDemandLoop(this::isNeeded, this::retry, threads);
    }

    /** To be called when memory has run out, or the queue has thrown, inside one of the pool's methods. */
    public void afterError() {
        noteUnfinishedShutdown();
        startRetryThread();
    }

    /** Never in a running pool, where finishing the shutdown would mean interrupting its tasks. */
    private void noteUnfinishedShutdown() {
        if (core.isShutdown()) {
            shutdownUnfinished = true;
        }
    }

    /** Checks for termination again, because the check that follows a removal does not say if it has failed. */
    public void afterRemoval() {
        if (core.isShutdown()) {
            checkTermination();
            startRetryThread();
        }
    }

    /** Makes one try on the calling thread. It does nothing to a pool that is in order. */
    public void tryNow() {
        try {
            if (shutdownUnfinished) {
                shutdownUnfinished = false;
                finishShutdown.run();
                core.termination().tryTerminate();
            }
            noteBacklog();
            if (tasksAreStranded()) {
                core.starter().addSpareWorker(SizeLimit.ONE);
            }
        } catch (OutOfMemoryError stillFull) {
            noteUnfinishedShutdown();
        }
    }

    private void noteBacklog() {
        if (!reportBacklog.getAsBoolean()) {
            noteUnfinishedShutdown();
        }
    }

    private void checkTermination() {
        try {
            core.termination().tryTerminate();
        } catch (OutOfMemoryError full) {
            noteUnfinishedShutdown();
        }
    }

    /** Starts the thread that keeps trying, if there is anything for it to do. Never throws. */
    public void startRetryThread() {
        // If that fails, the next worker to leave tries again, as does the next submission or awaitTermination.
        retries.start(FIRST_PAUSE_NANOS);
    }

    /** To be called by a worker that has left the pool. It returns at once unless nobody else can help. */
    public void workerExited() {
        checkTermination(); // The worker's own check may be what it died of.
        noteBacklog();
        retries.runHere();
    }

    /** Ends the retry thread's pause, so that it does not outlive the pool. */
    public void poolTerminated() {
        retries.wake();
    }

    /** Makes one try, and returns the next pause: exponential backoff. */
    private long retry(long lastPauseNanos) {
        tryNow();
        return Math.max(FIRST_PAUSE_NANOS, Math.min(2 * lastPauseNanos, LONGEST_PAUSE_NANOS));
    }

    private boolean isNeeded() {
        return shutdownUnfinished || tasksAreStranded();
    }

    private boolean tasksAreStranded() {
        Ctl ctl = core.state().ctl();
        return ctl.workerCount() == 0
                && !ctl.state().isAtLeast(RunState.STOP)
                && !core.getQueue().isEmpty();
    }
}
