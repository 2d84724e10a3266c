package dev.poolcraft.queue.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A thread that waits in a hand-off queue for a partner. */
public final class Waiter<E> {

    private final Thread thread = Thread.currentThread();
    private final @Nullable E offered;

    /** Published by the write to {@code matched}. */
    private @Nullable E exchanged;

    private volatile boolean matched;

    // The links of the WaiterLine that this waiter stands in.
    @Nullable
    Waiter<E> ahead;

    @Nullable
    Waiter<E> behind;

    /** Stands for the current thread: a producer of {@code offered}, or a consumer if that is null. */
    public Waiter(@Nullable E offered) {
        this.offered = offered;
    }

    public boolean isProducer() {
        return offered != null;
    }

    /** Returns the element that a producer brings. */
    public E offered() {
        return requireNonNull(offered);
    }

    public boolean isMatched() {
        return matched;
    }

    /** Returns the element that changed hands, or null before a match. */
    public @Nullable E exchanged() {
        return matched ? exchanged : null;
    }

    /** Makes the exchange with a partner that brings {@code partnersOffer}, null if it is a consumer. */
    public void match(@Nullable E partnersOffer) {
        exchanged = offered != null ? offered : partnersOffer;
        matched = true;
    }

    /** Wakes the thread, so that it sees its match. */
    public void wake() {
        LockSupport.unpark(thread);
    }

    /** Returns when matched, when interrupted (the flag stays set), or, if {@code timed}, after {@code nanos}. */
    public void await(boolean timed, long nanos) {
        long start = timed ? System.nanoTime() : 0;
        while (!matched && !thread.isInterrupted()) {
            if (timed) {
                long nanosLeft = nanos - (System.nanoTime() - start);
                if (nanosLeft <= 0) {
                    return;
                }
                LockSupport.parkNanos(this, nanosLeft);
            } else {
                LockSupport.park(this);
            }
        }
    }
}
