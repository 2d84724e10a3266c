package dev.poolcraft.internal.timers;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A number with its cache line to itself. Otherwise each write would take that line from the cores that use its
 * neighbours, which is called false sharing.
 */
final class PaddedLong {
    /** The one cell in use. Two lines lie on each side of it, since some processors fetch them in pairs. */
    private static final int CELL = 16;

    private final AtomicLongArray cells = new AtomicLongArray(2 * CELL + 1);

    long get() {
        return cells.get(CELL);
    }

    void set(long value) {
        cells.set(CELL, value);
    }

    long incrementAndGet() {
        return cells.incrementAndGet(CELL);
    }

    /** For a count whose writers all hold one lock, and so need no atomic instruction. */
    void incrementUnderLock() {
        cells.set(CELL, cells.getPlain(CELL) + 1);
    }
}
