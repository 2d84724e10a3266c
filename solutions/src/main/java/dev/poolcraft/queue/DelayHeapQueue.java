package dev.poolcraft.queue;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.queue.internal.DelayHeap;
import dev.poolcraft.queue.internal.LockedPosition;
import java.util.Collection;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded queue that hands out an element only once its delay has run out: soonest first, and equal
 * ones in order of arrival. The counterpart of {@link java.util.concurrent.DelayQueue} and of the queue
 * inside the JDK's scheduler.
 *
 * <p>{@code take}, {@code poll} and {@code drainTo} see only what is due. Everything else, {@code size} and
 * {@code peek} included, sees all elements. Iteration is in order of arrival.
 *
 * <p>Memory consistency: adding an element happens-before seeing or removing it in another thread.
 */
public class DelayHeapQueue<E extends Delayed> extends AbstractBlockingQueue<E> {

    /** As a time to wait: no limit. It is 292 years, and what {@link TimeUnit} makes of anything longer. */
    private static final long FOREVER = Long.MAX_VALUE;

    private final ReentrantLock lock = new ReentrantLock();

    /** Signalled when a waiter should look at the heap again and, if it finds no leader, lead. */
    private final Condition lookAgain = lock.newCondition();

    @GuardedBy("lock")
    private final DelayHeap<E> heap = new DelayHeap<>();

    /**
     * The one waiter whose alarm is set for the first element, or null. The others follow: they sleep until
     * signalled, so that a deadline wakes one thread and not all.
     */
    @GuardedBy("lock")
    private @Nullable Thread leader;

    public DelayHeapQueue() {}

    /** Creates a queue that starts with the given elements. */
    public DelayHeapQueue(Collection<? extends E> initial) {
        for (E element : initial) {
            heap.add(requireNonNull(element, "element"));
        }
    }

    /** Returns the nanoseconds until the first element is due, or {@code FOREVER}. The caller holds the lock. */
    @GuardedBy("lock")
    private long nanosUntilDue() {
        E first = heap.first();
        return first == null ? FOREVER : first.getDelay(NANOSECONDS);
    }

    /** Removes and returns the first element if it is due, and otherwise returns null. */
    @Override
    public @Nullable E poll() {
        lock.lock();
        try {
            return nanosUntilDue() <= 0 ? heap.removeFirst() : null;
        } finally {
            lock.unlock();
        }
    }

    /** Sees that a waiter sets an alarm for a new first element. The caller holds the lock. */
    @GuardedBy("lock")
    private void onNewFirst() {
        // The leader's alarm is too late now. Whoever wakes must find no leader, or it would only follow.
        leader = null;
        lookAgain.signal();
    }

    /**
     * Waits once: as the leader, until the first element is due, if there is one and no leader; otherwise as a
     * follower, until signalled. Never longer than {@code nanosLeft}, so a caller that cannot stay until the element is
     * due may as well follow. The caller holds the lock. However this ends, a caller that is still the leader steps
     * down.
     *
     * @param nanosUntilDue positive, and {@code FOREVER} if the heap is empty
     * @param nanosLeft positive, and {@code FOREVER} if the caller has no time limit
     * @return what is left of {@code nanosLeft}, where {@code FOREVER} may stay {@code FOREVER}
     */
    @SuppressWarnings("WaitNotInLoop") // The loop is in awaitDue.
    @GuardedBy("lock")
    private long leadOrFollow(long nanosUntilDue, long nanosLeft) throws InterruptedException {
        if (leader != null || nanosLeft <= nanosUntilDue) {
            if (nanosLeft != FOREVER) {
                return lookAgain.awaitNanos(nanosLeft);
            }
            lookAgain.await();
            return FOREVER;
        }
        Thread self = Thread.currentThread();
        leader = self;
        try {
            long waited = nanosUntilDue - lookAgain.awaitNanos(nanosUntilDue);
            return nanosLeft == FOREVER ? FOREVER : nanosLeft - waited;
        } finally {
            if (self.equals(leader)) { // Another thread may have become the leader while we slept.
                leader = null;
            }
        }
    }

    /** Wakes one waiter, if the caller's leaving would leave elements with no leader. The caller holds the lock. */
    @GuardedBy("lock")
    private void passOnTheLead() {
        if (leader == null && heap.size() > 0) {
            lookAgain.signal();
        }
    }

    private @Nullable E awaitDue(long nanosLeft) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            try {
                for (long untilDue = nanosUntilDue(); untilDue > 0; untilDue = nanosUntilDue()) {
                    if (nanosLeft <= 0) {
                        return null;
                    }
                    nanosLeft = leadOrFollow(untilDue, nanosLeft);
                }
                return heap.removeFirst();
            } finally {
                passOnTheLead();
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public E take() throws InterruptedException {
        return requireNonNull(awaitDue(FOREVER));
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return awaitDue(unit.toNanos(timeout));
    }

    /** Adds the element at once, whether or not it is due, and returns true. */
    @Override
    public boolean offer(E element) {
        requireNonNull(element, "element");
        lock.lock();
        try {
            if (heap.add(element)) {
                onNewFirst();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Never waits, as there is always room. */
    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    /** Never waits, as there is always room. */
    @Override
    public void put(E element) {
        offer(element);
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    @Override
    public @Nullable E peek() {
        lock.lock();
        try {
            return heap.first();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int size() {
        lock.lock();
        try {
            return heap.size();
        } finally {
            lock.unlock();
        }
    }

    @Override
    @SuppressWarnings("GuardedBy") // LockedPosition takes the lock.
    protected final @Nullable Position<E> find(Predicate<? super E> wanted) {
        return LockedPosition.find(LockedPosition.Guard.of(lock, () -> {}), () -> heap.find(wanted));
    }

    @Override
    protected final int moveTo(Collection<? super E> sink, int limit) {
        lock.lock();
        try {
            int moved = 0;
            for (; moved < limit && nanosUntilDue() <= 0; moved++) {
                sink.add(requireNonNull(heap.first())); // First, so that a sink which throws loses nothing.
                heap.removeFirst();
            }
            return moved;
        } finally {
            lock.unlock();
        }
    }
}
