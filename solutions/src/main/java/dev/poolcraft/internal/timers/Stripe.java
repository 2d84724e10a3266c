package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of the parts of a scheduler's queue: a wheel with a lock of its own, and the <em>batch</em> of due timers that
 * consumers have taken out of that wheel and have yet to run.
 *
 * <p>The batch belongs to whoever holds the queue's take lock. That lock is taken before a stripe's, never after.
 */
final class Stripe {
    /**
     * A timer gets a new sequence number each time it is queued, so that a walk does not remove a periodic one that has
     * run and come back meanwhile. Other callers pass this, which matches any number.
     */
    static final long ANY_SEQUENCE = 0;

    /** The values of a timer's {@code slot} that each stripe has: its wheel's, and one for its batch. */
    static final int SLOTS = TimerWheel.SLOTS + 1;

    /** Enough to make the lock's cost negligible, and few enough that a producer hardly waits for it. */
    private static final int BATCH_SIZE = 64;

    private static final int CASCADE_EFFORT = 256;

    /** Consumers read this for every timer, without the lock. */
    private final PaddedLong nextTime = new PaddedLong();

    private final PaddedLong removed = new PaddedLong();
    private final Mutex lock = new Mutex();

    @GuardedBy("lock")
    private final TimerWheel wheel;

    private final int batchSlot;
    private @Nullable TimedTask<?> batch;

    Stripe(int firstSlot, long origin) {
        this.wheel = new TimerWheel(firstSlot, origin);
        this.batchSlot = firstSlot + TimerWheel.SLOTS;
        nextTime.set(Long.MAX_VALUE);
    }

    /** Returns a time at or before that of the wheel's first timer. Takes no lock. */
    long nextTime() {
        return nextTime.get();
    }

    /** Returns how many timers have been removed from the wheel other than by falling due. Takes no lock. */
    long removed() {
        return removed.get();
    }

    /** Adds the timer and gives it the next of the arrivals, unless the lock is busy and we are not to wait for it. */
    boolean add(TimedTask<?> timer, PaddedLong arrivals, boolean wait) {
        if (wait) {
            lock.lock();
        } else if (!lock.tryLock()) {
            return false;
        }
        try {
            timer.sequence = arrivals.incrementAndGet();
            wheel.add(timer);
            long time = wheel.timeOf(timer);
            if (time < nextTime()) {
                nextTime.set(time);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Removes the timer if it is in the wheel with that sequence number, and says whether it was. */
    boolean removeFromWheel(TimedTask<?> timer, long sequence) {
        lock.lock();
        try {
            if (!wheel.holds(timer) || (sequence != ANY_SEQUENCE && timer.sequence != sequence)) {
                return false;
            }
            wheel.remove(timer);
            timer.slot = TimedTask.NO_SLOT;
            removed.incrementUnderLock();
            return true;
        } finally {
            lock.unlock();
        }
    }

    // For the rest, the caller holds the take lock.

    /** Returns the first timer of the batch, or null. */
    @Nullable
    TimedTask<?> firstOfBatch() {
        return batch;
    }

    /** Removes the timer if it is in the batch with that sequence number, and says whether it was. */
    boolean removeFromBatch(TimedTask<?> timer, long sequence) {
        if (TimerList.slotOf(timer) != batchSlot || (sequence != ANY_SEQUENCE && timer.sequence != sequence)) {
            return false;
        }
        batch = TimerList.remove(requireNonNull(batch), timer);
        timer.slot = TimedTask.NO_SLOT;
        return true;
    }

    /** Makes the batch the first timers that are due by then. In a long cascade it stays empty, and the caller comes again. */
    void refill(long now) {
        boolean cascading;
        lock.lock();
        try {
            returnBatch();
            // A turn hands over one timer or moves part of a cascade, so the work under the lock is bounded.
            for (int turn = 0; turn < BATCH_SIZE; turn++) {
                TimedTask<?> due = wheel.pollDue(now, CASCADE_EFFORT);
                if (due != null) {
                    batch = TimerList.insertInOrder(batch, due);
                    due.slot = batchSlot;
                } else if (wheel.nextTime() > now || wheel.cascade(0)) {
                    break;
                }
            }
            nextTime.set(wheel.nextTime());
            cascading = wheel.cascade(0);
        } finally {
            lock.unlock();
        }
        if (cascading) {
            letWaitersIn();
        }
    }

    /** We shall be back at once, and the lock is not fair: a thread that waits for it would never get a turn. */
    private void letWaitersIn() {
        if (lock.hasQueuedThreads()) {
            LockSupport.parkNanos(this, 1);
        }
    }

    @GuardedBy("lock")
    private void returnBatch() {
        // Last first, so that each belongs at the very front.
        for (TimedTask<?> head = batch; head != null; head = batch) {
            TimedTask<?> timer = TimerList.last(head);
            batch = TimerList.remove(head, timer);
            wheel.addOverdue(timer);
        }
    }

    /** Lets the search look at all of this stripe's timers, in the wheel and with no cascade under way. */
    <T extends @Nullable Object> T search(Function<TimerWheel, T> search) {
        while (true) {
            lock.lock();
            try {
                if (!wheel.cascade(CASCADE_EFFORT)) {
                    if (batch != null) {
                        returnBatch();
                        nextTime.set(wheel.nextTime());
                    }
                    return search.apply(wheel);
                }
            } finally {
                lock.unlock();
            }
            letWaitersIn();
        }
    }
}
