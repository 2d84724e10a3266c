package dev.poolcraft.internal.admission;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a background job of a pool, with pauses, for as long as it is needed. At most one thread is in the loop, and
 * none while there is no need. The loop itself allocates nothing, so it also works when the heap is full.
 *
 * <p>Whoever creates the need must call {@link #start} or {@link #runHere} afterwards. Each run of the job
 * happens-before the next, whichever threads they are on.
 */
public final class OnDemandLoop {
    private final BooleanSupplier isNeeded;
    private final LongUnaryOperator job;
    private final ThreadFactory threads;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private volatile @Nullable Thread runner;

    /** Creates a loop whose job is given the last pause and returns the next, both in nanoseconds. */
    public OnDemandLoop(BooleanSupplier isNeeded, LongUnaryOperator job, ThreadFactory threads) {
        this.isNeeded = isNeeded;
        this.job = job;
        this.threads = threads;
    }

    /**
     * Starts a thread for the loop, if it is needed and has none.
     *
     * @return what was thrown if that thread could not be started, and otherwise null
     */
    public @Nullable Throwable start(long firstPauseNanos) {
        if (!claim()) {
            return null;
        }
        try {
            threads.newThread(() -> run(firstPauseNanos)).start();
            return null;
        } catch (RuntimeException | Error noThread) {
            claimed.set(false);
            return noThread;
        }
    }

    /** Runs the loop on the calling thread, with no pause before the first run, if it is needed and has no thread. */
    public void runHere() {
        if (claim()) {
            run(0);
        }
    }

    /** Ends the present pause, so that the loop sees at once if it is no longer needed. */
    public void wake() {
        Thread pausing = runner;
        if (pausing != null) {
            LockSupport.unpark(pausing);
        }
    }

    private boolean claim() {
        return isNeeded.getAsBoolean() && claimed.compareAndSet(false, true);
    }

    private void run(long firstPauseNanos) {
        long pause = firstPauseNanos;
        do {
            runner = Thread.currentThread();
            try {
                // The check comes between the job and the pause: a job that waits for a lock can use up a wake-up.
                while (isNeeded.getAsBoolean()) {
                    Thread.interrupted(); // Or no pause would last.
                    LockSupport.parkNanos(this, pause);
                    pause = job.applyAsLong(pause);
                }
            } finally {
                runner = null;
                claimed.set(false);
            }
            // A need may have come up after our last check, while we still held the claim. Its caller left it to us.
        } while (claim());
    }
}
