package dev.poolcraft.tuned;

import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The timers that fall due in one tick of a {@link TimerWheel}, in order of arrival. It is a timed task only so that it
 * can stand in the heap for them all; it is never run. Guarded by the wheel's lock.
 */
final class TimerBucket extends TimedTask<@Nullable Void> {
    private static final int SMALLEST_ARRAY = 4;

    final long tick;

    /** A timer that leaves is replaced by null, so that the rest keep their slots. */
    private @Nullable TimedTask<?>[] timers = new TimedTask<?>[SMALLEST_ARRAY];

    private int used;
    private int size;

    TimerBucket(long tick, long opensAt, TimerOwner owner) {
        super(() -> {}, opensAt, owner);
        this.tick = tick;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(TimedTask<?> timer) {
        if (used == timers.length) {
            repack();
        }
        timer.slot = used;
        timers[used++] = timer;
        size++;
    }

    boolean remove(TimedTask<?> timer) {
        // If the timer is in the heap instead, this read races with the heap's writes. No value passes the check.
        int index = timer.slot;
        if (index < 0 || index >= used || timers[index] != timer) {
            return false;
        }
        timers[index] = null;
        timer.slot = NO_SLOT;
        size--;
        if (size < timers.length / 16) {
            repack();
        } else if (size == 0) {
            used = 0;
        }
        return true;
    }

    /** Hands over every timer, oldest first. The bucket is not used again. */
    void pourInto(Consumer<TimedTask<?>> heap) {
        for (TimedTask<?> timer : timers) {
            if (timer != null) {
                timer.slot = NO_SLOT;
                heap.accept(timer);
            }
        }
    }

    private void repack() {
        @Nullable TimedTask<?>[] before = timers;
        int length = Math.max(SMALLEST_ARRAY, 2 * size);
        if (size == used) {
            timers = Arrays.copyOf(before, length);
            return;
        }
        timers = new TimedTask<?>[length];
        used = 0;
        for (TimedTask<?> timer : before) {
            if (timer != null) {
                timer.slot = used;
                timers[used++] = timer;
            }
        }
    }
}
