package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Holds a scheduler's timers, and never waits for one.
 *
 * <p>Each producer adds to the wheel of its own {@link Stripe}, so scheduling and cancelling do not meet at one lock.
 * Consumers share the take lock. They move due timers out of a wheel a batch at a time, and merge the stripes' batches.
 */
final class Stripes {
    /** The next time of an empty queue. */
    static final long NEVER = Long.MAX_VALUE;

    /** The most stripes. Each costs 9 KB, so it is made only when a producer first wants it. */
    static final int COUNT = 8;

    /** The slot of a new timer that no other thread knows of yet. */
    static final int UNSHARED = TimedTask.NO_SLOT + 1;

    /** The slot of a timer on its way in. The stripes' slots follow it. */
    private static final int ARRIVING = UNSHARED + 1;

    /**
     * A batch reaches at most this far past the first timer of all. A periodic task that is catching up then still comes
     * after whatever its wheel has handed out, and need not be sorted in as overdue.
     */
    private static final long LOOKAHEAD_NANOS = 100_000;

    final ReentrantLock takeLock = new NoFailLock();

    /** Times here count from this reading of the clock. */
    private final long origin = System.nanoTime();

    /** The stripes made so far, so that consumers look at no others. The first is made before anyone needs it. */
    private volatile Stripe[] stripes = {newStripe(0)};

    /** The same stripes, each at the place where its producers look for it. */
    private final AtomicReferenceArray<@Nullable Stripe> byThread = new AtomicReferenceArray<>(COUNT);

    /** How many of the stripes have been given a place in {@code byThread}. */
    @GuardedBy("this")
    private int assigned;

    /** Numbers the timers, which settles ties between stripes. */
    private final PaddedLong arrivals = new PaddedLong();

    /** How many timers have left a batch. Written under the take lock. */
    private final PaddedLong taken = new PaddedLong();

    private Stripe newStripe(int index) {
        return new Stripe(ARRIVING + 1 + index * Stripe.SLOTS, origin);
    }

    long now() {
        return System.nanoTime() - origin;
    }

    long timeOf(TimedTask<?> timer) {
        return timer.deadline() - origin;
    }

    /** Returns the stripe that was made in that position, or null if there are not so many. */
    @Nullable
    Stripe get(int index) {
        Stripe[] all = stripes;
        return index < all.length ? all[index] : null;
    }

    /** Returns the sequence number of the latest timer. */
    long lastArrival() {
        return arrivals.get();
    }

    /** Reserves the timer's links for {@link #add}, unless it is queued already. */
    static boolean claim(TimedTask<?> timer) {
        if (TimerList.slotOf(timer) == UNSHARED) {
            timer.slot = ARRIVING; // Nobody can race us for it, which saves nearly every timer a compare-and-set.
            return true;
        }
        return TimerList.claim(timer, ARRIVING);
    }

    void add(TimedTask<?> timer) {
        @SuppressWarnings("deprecation") // Its successor, threadId, needs Java 19.
        int own = (int) (Thread.currentThread().getId() % COUNT);
        // If our stripe is busy, a consumer is probably emptying it, so another is the quicker way in.
        // Not the next one: threads that start together have neighbouring ids, so that is probably in use.
        if (!stripe(own).add(timer, arrivals, false)) {
            stripe((own + COUNT / 2) % COUNT).add(timer, arrivals, true);
        }
    }

    private Stripe stripe(int place) {
        Stripe stripe = byThread.get(place);
        return stripe != null ? stripe : assignStripe(place);
    }

    private synchronized Stripe assignStripe(int place) {
        try {
            if (byThread.get(place) == null) {
                if (assigned == stripes.length) {
                    Stripe[] more = Arrays.copyOf(stripes, assigned + 1);
                    more[assigned] = newStripe(assigned);
                    stripes = more;
                }
                byThread.set(place, stripes[assigned++]);
            }
            return requireNonNull(byThread.get(place));
        } catch (OutOfMemoryError full) {
            return stripes[0]; // A periodic task must get back in, whatever the heap holds.
        }
    }

    /** Returns the first timer if it is due, and leaves it at the head of its stripe's batch. */
    @GuardedBy("takeLock")
    @Nullable
    TimedTask<?> firstDue() {
        while (true) {
            TimedTask<?> first = null;
            for (Stripe stripe : stripes) {
                TimedTask<?> head = stripe.firstOfBatch();
                if (head != null && (first == null || TimerList.precedes(head, first))) {
                    first = head;
                }
            }
            // What is in a batch was due when it got there, so while batches last we need no clock.
            if (!refillBefore(first == null ? now() : timeOf(first))) {
                return first;
            }
        }
    }

    /** Refills each stripe whose wheel may hold a timer that must leave by that time. Says whether there was one. */
    @GuardedBy("takeLock")
    private boolean refillBefore(long time) {
        long earliest = nextTime();
        if (earliest > time) {
            return false;
        }
        long horizon = earliest + LOOKAHEAD_NANOS;
        boolean refilled = false;
        for (Stripe stripe : stripes) {
            // A timer in the wheel that ties with one in the same stripe's batch arrived later, and can wait.
            long next = stripe.nextTime();
            TimedTask<?> head = stripe.firstOfBatch();
            if (next <= Math.min(time, horizon) && (head == null || next < timeOf(head))) {
                stripe.refill(Math.min(now(), horizon));
                refilled = true;
            }
        }
        return refilled;
    }

    @GuardedBy("takeLock")
    boolean removeFromBatch(TimedTask<?> timer, long sequence) {
        Stripe stripe = stripeOf(timer);
        if (stripe == null || !stripe.removeFromBatch(timer, sequence)) {
            return false;
        }
        taken.incrementUnderLock();
        return true;
    }

    private @Nullable Stripe stripeOf(TimedTask<?> timer) {
        int slot = TimerList.slotOf(timer);
        return slot <= ARRIVING ? null : get((slot - ARRIVING - 1) / Stripe.SLOTS);
    }

    /** Returns the first timer, due or not, or null. */
    @GuardedBy("takeLock")
    @Nullable
    TimedTask<?> first() {
        TimedTask<?> first = firstDue();
        if (first != null) {
            return first;
        }
        for (Stripe stripe : stripes) {
            TimedTask<?> soonest = stripe.search(TimerWheel::soonest);
            if (soonest != null && (first == null || TimerList.precedes(soonest, first))) {
                first = soonest;
            }
        }
        return first;
    }

    /** Returns a time at or before that of the first timer in any wheel. */
    long nextTime() {
        long next = NEVER;
        for (Stripe stripe : stripes) {
            next = Math.min(next, stripe.nextTime());
        }
        return next;
    }

    /** Returns whether the timer was queued a moment ago. */
    boolean holds(TimedTask<?> timer) {
        return stripeOf(timer) != null;
    }

    /** Removes the timer if it is queued with that sequence number, and says whether it was. */
    boolean remove(TimedTask<?> timer, long sequence) {
        Stripe stripe = stripeOf(timer);
        return stripe != null && (stripe.removeFromWheel(timer, sequence) || removeIfDue(timer, sequence));
    }

    private boolean removeIfDue(TimedTask<?> timer, long sequence) {
        // With the take lock, the timer can no longer move between its batch and its wheel.
        takeLock.lock();
        try {
            Stripe stripe = stripeOf(timer);
            return stripe != null && (removeFromBatch(timer, sequence) || stripe.removeFromWheel(timer, sequence));
        } finally {
            takeLock.unlock();
        }
    }

    /** Takes no lock. It is zero only if there really was no timer, because the departures are read first. */
    int size() {
        long departures = taken.get();
        for (Stripe stripe : stripes) {
            departures += stripe.removed();
        }
        return (int) Math.min(arrivals.get() - departures, Integer.MAX_VALUE);
    }
}
