package dev.poolcraft.queue.internal;

import org.jspecify.annotations.Nullable;

/** A line that can be joined at either end and left from anywhere in constant time. Not thread-safe. */
public final class WaiterLine<E> {

    private @Nullable Waiter<E> first;
    private @Nullable Waiter<E> last;

    public WaiterLine() {}

    /** Returns the waiter at the front, or null if nobody waits. */
    public @Nullable Waiter<E> first() {
        return first;
    }

    /** Returns the waiter at the back, or null if nobody waits. */
    public @Nullable Waiter<E> last() {
        return last;
    }

    public void addFirst(Waiter<E> waiter) {
        join(waiter, first);
        join(null, waiter);
    }

    public void addLast(Waiter<E> waiter) {
        join(last, waiter);
        join(waiter, null);
    }

    /** Removes a waiter, which must be in this line. */
    public void remove(Waiter<E> waiter) {
        join(waiter.ahead, waiter.behind);
        waiter.ahead = null;
        waiter.behind = null;
    }

    /** Makes two waiters neighbours. Null stands for an end of the line. */
    private void join(@Nullable Waiter<E> ahead, @Nullable Waiter<E> behind) {
        if (ahead == null) {
            first = behind;
        } else {
            ahead.behind = behind;
        }
        if (behind == null) {
            last = ahead;
        } else {
            behind.ahead = ahead;
        }
    }
}
