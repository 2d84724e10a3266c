package dev.poolcraft.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A stretch of a {@link SlotChain}: the slots numbered from {@code start} up to, but not including, {@code end}. */
final class Segment {
    // The first segment is short, so that an idle pool is small. Longer ones spread the cost of linking.
    private static final int FIRST_LENGTH = 16;
    private static final int MAX_LENGTH = 512;

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final AtomicReferenceFieldUpdater<Segment, @Nullable Segment> NEXT =
            AtomicReferenceFieldUpdater.newUpdater(Segment.class, Segment.class, "next");

    final long start;
    final long end;
    private final @Nullable Object[] slots;

    /** Null at the end of the chain; this segment itself once the head has left it behind. */
    volatile @Nullable Segment next;

    /** How many of the slots are holes. Guarded by the chain's lock. */
    private int holes;

    Segment() {
        this(0, FIRST_LENGTH);
    }

    private Segment(long start, int length) {
        this.start = start;
        this.end = start + length;
        this.slots = new Object[length];
    }

    @Nullable
    Object get(long index) {
        return SLOT.getVolatile(slots, (int) (index - start));
    }

    boolean compareAndSet(long index, @Nullable Object expected, Object replacement) {
        return SLOT.compareAndSet(slots, (int) (index - start), expected, replacement);
    }

    /** Sees to it that this segment has a successor. */
    void extend() {
        if (next == null) {
            NEXT.compareAndSet(this, null, new Segment(end, Math.min(2 * slots.length, MAX_LENGTH)));
        }
    }

    /** Counts a new hole, and returns whether nothing else is left. */
    boolean addHole() {
        holes++;
        return isAllHoles();
    }

    boolean isAllHoles() {
        return holes == slots.length;
    }
}
