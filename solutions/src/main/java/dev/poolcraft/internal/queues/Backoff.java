package dev.poolcraft.internal.queues;

import java.util.concurrent.locks.ReentrantLock;

/** A short pause that keeps a thread off cache lines which another thread is using. */
public final class Backoff {
    private static final long COLLISION_NANOS = 2_000;

    /** Together these last about as long as it takes to park a thread and wake it. */
    private static final long LOCK_NANOS = 8_000;

    private static final int LOCK_PAUSES = 4;

    /** A reading of the clock takes about this long. Counting readings ends a pause where the clock is too coarse to. */
    private static final long NANOS_A_ROUND = 20;

    private Backoff() {}

    /** Lets the winner of a compare-and-set have the line to itself for a few dozen operations. */
    static void afterCollision() {
        pause(COLLISION_NANOS);
    }

    /**
     * Stays away from a busy lock for a moment before the caller queues for it. Threads that took turns at it would
     * move all that it guards from core to core each time, and pay for waking each other too.
     */
    public static void whileLocked(ReentrantLock lock) {
        for (int pauses = 0; pauses < LOCK_PAUSES && lock.isLocked(); pauses++) {
            pause(LOCK_NANOS);
        }
    }

    private static void pause(long nanos) {
        long start = System.nanoTime();
        for (int round = 0; round < nanos / NANOS_A_ROUND && System.nanoTime() - start < nanos; round++) {
            Thread.onSpinWait();
        }
    }
}
