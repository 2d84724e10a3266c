package dev.poolcraft.internal.admission;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the cancels of futures that may still be queued, so that {@link SecondChance} knows when a purge could free
 * room. Each is counted twice. Its beginning tells that a purge is worth trying, since a waiter can see the future
 * cancelled, and submit again, before {@code cancel} returns. Its end tells that a purge cannot have missed it.
 */
public final class Cancellations {
    private final AtomicLong begun = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();

    /** To be called before a cancel, and followed by {@link #end} however that turns out. */
    public void begin() {
        begun.incrementAndGet();
    }

    public void end() {
        ended.incrementAndGet();
    }

    long begun() {
        return begun.get();
    }

    long ended() {
        return ended.get();
    }
}
