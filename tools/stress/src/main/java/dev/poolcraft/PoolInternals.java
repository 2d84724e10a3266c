package dev.poolcraft;

import dev.poolcraft.internal.futures.PoolFutures;
import dev.poolcraft.internal.queues.AdaptiveSpin;

/** What the stress tests need of the library's package-private members. */
public final class PoolInternals {
    private PoolInternals() {}

    /** Returns the maker of a pool's futures. The pool never gets a thread. */
    public static PoolFutures futures() {
        return Pools.fixed(1, 1).parts.futures;
    }

    /** Returns a queue that spins from its first wait, since a sample is over before any other would begin to. */
    public static <E> SegmentQueue<E> spinningSegmentQueue(int capacity) {
        return new SegmentQueue<>(capacity, new AdaptiveSpin(Integer.MAX_VALUE));
    }
}
