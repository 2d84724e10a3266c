package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.internal.Handles;
import dev.poolcraft.queue.internal.TimedTask;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A circular, doubly linked list of timers, which is known by its head and is null when empty. So a wheel's hundreds of
 * buckets cost one reference each. Whatever can change the head returns the new one.
 */
final class TimerList {
    private static final VarHandle SLOT = Handles.of(MethodHandles.lookup(), TimedTask.class, "slot", int.class);

    private TimerList() {}

    /**
     * Returns the number of the list that the timer is in, for a caller who may not hold that list's lock. The answer is
     * certain only if it names a list whose lock the caller does hold.
     */
    static int slotOf(TimedTask<?> timer) {
        return (int) SLOT.getOpaque(timer);
    }

    /** Gives a timer that is in no list the given slot. Of several threads that try, one succeeds. */
    static boolean claim(TimedTask<?> timer, int slot) {
        return SLOT.compareAndSet(timer, TimedTask.NO_SLOT, slot);
    }

    /** Returns whether {@code a} is due before {@code b}, or at the same time and arrived first. */
    static boolean precedes(TimedTask<?> a, TimedTask<?> b) {
        int order = TimedTask.compareDeadlines(a.deadline(), b.deadline());
        return order != 0 ? order < 0 : a.sequence < b.sequence;
    }

    static TimedTask<?> of(TimedTask<?> only) {
        only.previous = only;
        only.next = only;
        return only;
    }

    static TimedTask<?> last(TimedTask<?> head) {
        return requireNonNull(head.previous);
    }

    static void append(TimedTask<?> head, TimedTask<?> timer) {
        TimedTask<?> last = last(head);
        timer.previous = last;
        timer.next = head;
        last.next = timer;
        head.previous = timer;
    }

    /** Searches from the end, where a new timer nearly always belongs. */
    static TimedTask<?> insertInOrder(@Nullable TimedTask<?> head, TimedTask<?> timer) {
        if (head == null) {
            return of(timer);
        }
        if (precedes(timer, head)) {
            append(head, timer);
            return timer;
        }
        TimedTask<?> before = last(head);
        while (precedes(timer, before)) {
            before = last(before);
        }
        // In a circle, the end is just before whichever node is called the head.
        append(requireNonNull(before.next), timer);
        return head;
    }

    static @Nullable TimedTask<?> remove(TimedTask<?> head, TimedTask<?> timer) {
        TimedTask<?> before = last(timer);
        TimedTask<?> after = requireNonNull(timer.next);
        before.next = after;
        after.previous = before;
        timer.previous = null;
        timer.next = null;
        return timer != head ? head : after == timer ? null : after;
    }
}
