package dev.poolcraft.executor.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** The moment at which a wait gives up. It is fixed once, so waiting in several rounds never restarts the clock. */
public final class Deadline {
    /** The deadline of a wait that has no time limit. */
    public static final Deadline NEVER = new Deadline(0, Long.MAX_VALUE);

    // A start and a length rather than an end, because start + Long.MAX_VALUE would overflow.
    private final long startNanos;
    private final long lengthNanos;

    private Deadline(long startNanos, long lengthNanos) {
        this.startNanos = startNanos;
        this.lengthNanos = lengthNanos;
    }

    /** Returns the deadline that lies the given time from now. A timeout of zero or less has passed already. */
    public static Deadline after(long timeout, TimeUnit unit) {
        return new Deadline(System.nanoTime(), Math.max(0, unit.toNanos(timeout)));
    }

    /** Returns false for {@link #NEVER} alone. */
    public boolean isTimed() {
        return this != NEVER;
    }

    /** Returns the time that remains: zero or less once the deadline has passed. */
    public long nanosLeft() {
        return isTimed() ? lengthNanos - (System.nanoTime() - startNanos) : Long.MAX_VALUE;
    }

    /** Returns whether the time is up. */
    public boolean hasPassed() {
        return nanosLeft() <= 0;
    }

    /**
     * Waits on the condition once, until a signal, the deadline, or a wake-up for no reason at all. The caller holds
     * the condition's lock, and must check afterwards which of the three it was.
     */
    @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
    public void await(Condition condition) throws InterruptedException {
        if (isTimed()) {
            condition.await(nanosLeft(), NANOSECONDS);
        } else {
            condition.await();
        }
    }
}
