package dev.poolcraft.queue;

import static dev.poolcraft.queue.internal.Locks.holding;
import static java.util.Objects.requireNonNull;

import dev.poolcraft.queue.internal.NodeChain;
import dev.poolcraft.queue.internal.SnapshotQueue;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A first-in first-out queue of linked nodes, whose bound is optional and can be changed. The counterpart
 * of {@link java.util.concurrent.LinkedBlockingQueue}.
 */
public class LinkedQueue<E> extends SnapshotQueue<E> implements ResizableQueue<E> {

    /*
     * Producers and consumers have a lock each, and meet only in the count. Signalling the other side
     * takes its lock, so it is done only when the queue stops being empty or full, and wakes one thread.
     * Each thread then wakes the next of its own side if there is enough left for it: the cascade.
     */

    /** Its tail is guarded by {@code putLock}, its head by {@code takeLock}. */
    private final NodeChain<E> chain = new NodeChain<>();

    /** Raised after a node is linked, so a consumer that sees the count also sees the node. */
    private final AtomicInteger count = new AtomicInteger();

    private final ReentrantLock putLock = new ReentrantLock();
    private final Condition notFull = putLock.newCondition();

    private final ReentrantLock takeLock = new ReentrantLock();
    private final Condition notEmpty = takeLock.newCondition();

    /** Written under {@code putLock}. */
    private volatile int capacity;

    /** Creates a queue bounded only by {@link Integer#MAX_VALUE}. */
    public LinkedQueue() {
        this(Integer.MAX_VALUE);
    }

    /** Creates a queue of the given positive capacity. No memory is reserved for it. */
    public LinkedQueue(int capacity) {
        this.capacity = checkCapacity(capacity);
    }

    /** Creates a queue bounded only by {@link Integer#MAX_VALUE} that starts with the given elements. */
    public LinkedQueue(Collection<? extends E> initial) {
        this();
        for (E element : initial) {
            chain.addLast(requireNonNull(element, "element"));
            count.incrementAndGet();
        }
    }

    /**
     * Links and counts {@code element}, and wakes the next producer if room is left. The caller holds
     * {@code putLock} and has seen room.
     *
     * @return the count just before this element was counted
     */
    private int enqueue(E element) {
        chain.addLast(element);
        int countBefore = count.getAndIncrement();
        if (countBefore + 1 < capacity) {
            notFull.signal();
        }
        return countBefore;
    }

    /**
     * Counts out the element that the caller has just unlinked, and wakes the next consumer if more are
     * left. The caller holds {@code takeLock}.
     *
     * @return the count just before this element was counted out
     */
    private int countOut() {
        int countBefore = count.getAndDecrement();
        if (countBefore > 1) {
            notEmpty.signal();
        }
        return countBefore;
    }

    /** Wakes a consumer if the element just added went into an empty queue. The caller holds no lock. */
    private void afterEnqueue(int countBefore) {
        if (countBefore == 0) {
            signal(takeLock, notEmpty);
        }
    }

    /** Wakes a producer if the element just removed came out of a full queue. The caller holds no lock. */
    private void afterDequeue(int countBefore) {
        if (countBefore == capacity) {
            signal(putLock, notFull);
        }
    }

    /** Wakes one thread that waits on {@code condition}, taking the lock that it belongs to. */
    private static void signal(ReentrantLock lock, Condition condition) {
        lock.lock();
        try {
            condition.signal();
        } finally {
            lock.unlock();
        }
    }

    private boolean isFull() {
        return count.get() >= capacity; // Above it, if the bound was lowered.
    }

    @Override
    public boolean offer(E element) {
        requireNonNull(element, "element");
        if (isFull()) {
            return false;
        }
        int countBefore;
        putLock.lock();
        try {
            if (isFull()) {
                return false;
            }
            countBefore = enqueue(element);
        } finally {
            putLock.unlock();
        }
        afterEnqueue(countBefore);
        return true;
    }

    @Override
    public void put(E element) throws InterruptedException {
        awaitRoomAndAdd(element, false, 0);
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return awaitRoomAndAdd(element, true, unit.toNanos(timeout));
    }

    private boolean awaitRoomAndAdd(E element, boolean timed, long nanosLeft) throws InterruptedException {
        requireNonNull(element, "element");
        int countBefore;
        putLock.lockInterruptibly();
        try {
            while (isFull()) {
                if (!timed) {
                    notFull.await();
                } else if (nanosLeft > 0) {
                    nanosLeft = notFull.awaitNanos(nanosLeft);
                } else {
                    return false;
                }
            }
            countBefore = enqueue(element);
        } finally {
            putLock.unlock();
        }
        afterEnqueue(countBefore);
        return true;
    }

    @Override
    public @Nullable E poll() {
        if (count.get() == 0) {
            return null;
        }
        E element;
        int countBefore;
        takeLock.lock();
        try {
            if (count.get() == 0) {
                return null;
            }
            element = chain.removeFirst();
            countBefore = countOut();
        } finally {
            takeLock.unlock();
        }
        afterDequeue(countBefore);
        return element;
    }

    @Override
    public E take() throws InterruptedException {
        return requireNonNull(awaitElementAndRemove(false, 0));
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return awaitElementAndRemove(true, unit.toNanos(timeout));
    }

    private @Nullable E awaitElementAndRemove(boolean timed, long nanosLeft) throws InterruptedException {
        E element;
        int countBefore;
        takeLock.lockInterruptibly();
        try {
            while (count.get() == 0) {
                if (!timed) {
                    notEmpty.await();
                } else if (nanosLeft > 0) {
                    nanosLeft = notEmpty.awaitNanos(nanosLeft);
                } else {
                    return null;
                }
            }
            element = chain.removeFirst();
            countBefore = countOut();
        } finally {
            takeLock.unlock();
        }
        afterDequeue(countBefore);
        return element;
    }

    @Override
    public @Nullable E peek() {
        takeLock.lock();
        try {
            return count.get() == 0 ? null : chain.first();
        } finally {
            takeLock.unlock();
        }
    }

    @Override
    public int size() {
        return count.get();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, capacity - count.get());
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public void setCapacity(int capacity) {
        checkCapacity(capacity);
        putLock.lock();
        try {
            this.capacity = capacity;
            notFull.signal();
        } finally {
            putLock.unlock();
        }
    }

    @Override
    protected final List<Occurrence<E>> snapshot() {
        return holdingBothLocks(chain::snapshot);
    }

    @Override
    protected final boolean removeWhere(BiPredicate<E, Object> selector, int limit) {
        return holdingBothLocks(() -> {
            int removed = chain.removeWhere(selector, limit);
            count.addAndGet(-removed);
            notFull.signal();
            return removed > 0;
        });
    }

    @Override
    protected final int moveTo(Collection<? super E> sink, int limit) {
        Runnable removeHead = () -> {
            chain.removeFirst();
            count.decrementAndGet();
        };
        try {
            // Only what is here now: producers could otherwise keep the drain going for ever.
            return holding(takeLock, () -> moveEach(this::peek, removeHead, sink, Math.min(limit, count.get())));
        } finally {
            signal(putLock, notFull);
        }
    }

    /** Always in this order, and nothing else holds one lock while it takes the other. */
    private <T> T holdingBothLocks(Supplier<T> action) {
        return holding(putLock, () -> holding(takeLock, action));
    }
}
