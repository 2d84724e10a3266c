package dev.poolcraft.queue;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.queue.internal.LockedPosition;
import dev.poolcraft.queue.internal.NodeChain;
import dev.poolcraft.testkit.Gap;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A first-in first-out queue of linked nodes, whose bound is optional and can be changed. The counterpart
 * of {@link java.util.concurrent.LinkedBlockingQueue}.
 *
 * <p>Memory consistency: adding an element happens-before seeing or removing it in another thread.
 */
public class LinkedQueue<E> extends AbstractBlockingQueue<E> implements ResizableQueue<E> {

    /*
     * Producers and consumers have a lock each, and meet only in the count. Signalling the other side
     * takes its lock, so it is done only when the queue stops being empty or full, and wakes one thread.
     * Each thread then wakes the next of its own side if there is enough left for it: the cascade.
     */

    /** As a time to wait: no limit. */
    private static final long FOREVER = Long.MAX_VALUE;

    /** Its tail is guarded by {@code putLock}, its head by {@code takeLock}. */
    private final NodeChain<E> chain = new NodeChain<>();

    /** Raised after a node is linked, so a consumer that sees the count also sees the node. */
    private final AtomicInteger count = new AtomicInteger();

    private final ReentrantLock putLock = new NoFailLock();
    private final Condition notFull = putLock.newCondition();

    private final ReentrantLock takeLock = new NoFailLock();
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
        throw Gap.open("07.4");
    }

    /**
     * Lowers the count for the element that the caller has just unlinked, and wakes the next consumer if more are
     * left. The caller holds {@code takeLock}.
     *
     * @return the count just before this element was counted out
     */
    private int countOut() {
        throw Gap.open("07.4");
    }

    /** Wakes a consumer if the element just added went into an empty queue. The caller holds no lock. */
    private void afterEnqueue(int countBefore) {
        throw Gap.open("07.4");
    }

    /** Wakes a producer if the element just removed came out of a full queue. The caller holds no lock. */
    private void afterDequeue(int countBefore) {
        throw Gap.open("07.4");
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

    /**
     * Waits on {@code condition} until the thread is no longer {@code stuck}, or has waited {@code nanosLeft} in all.
     * The caller holds the condition's lock, and finds out for itself which of the two it was.
     *
     * @param nanosLeft zero or less for no wait, and {@code FOREVER} for a wait with no time limit
     */
    private static void awaitWhile(BooleanSupplier stuck, Condition condition, long nanosLeft)
            throws InterruptedException {
        throw Gap.open("07.4");
    }

    /** Takes {@code lock} and {@linkplain #awaitWhile waits}. The caller then holds the lock, unless this throws. */
    private static void lockAndAwait(ReentrantLock lock, BooleanSupplier stuck, Condition condition, long nanosLeft)
            throws InterruptedException {
        lock.lockInterruptibly();
        try {
            awaitWhile(stuck, condition, nanosLeft);
        } catch (Throwable failure) {
            lock.unlock();
            throw failure;
        }
    }

    private boolean isFull() {
        return count.get() >= capacity; // Above it, if the bound was lowered.
    }

    private boolean isDrained() {
        return count.get() == 0;
    }

    /** Adds {@code element} if there is room. The caller holds {@code putLock}, and this frees it. */
    private boolean addAndUnlock(E element) {
        int countBefore;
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

    /** Removes the oldest element if there is one. The caller holds {@code takeLock}, and this frees it. */
    private @Nullable E removeAndUnlock() {
        E element;
        int countBefore;
        try {
            if (isDrained()) {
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
    public boolean offer(E element) {
        requireNonNull(element, "element");
        if (isFull()) {
            return false;
        }
        putLock.lock();
        return addAndUnlock(element);
    }

    @Override
    public void put(E element) throws InterruptedException {
        requireNonNull(element, "element");
        lockAndAwait(putLock, this::isFull, notFull, FOREVER);
        addAndUnlock(element);
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        requireNonNull(element, "element");
        lockAndAwait(putLock, this::isFull, notFull, unit.toNanos(timeout));
        return addAndUnlock(element);
    }

    @Override
    public @Nullable E poll() {
        if (isDrained()) {
            return null;
        }
        takeLock.lock();
        return removeAndUnlock();
    }

    @Override
    public E take() throws InterruptedException {
        lockAndAwait(takeLock, this::isDrained, notEmpty, FOREVER);
        return requireNonNull(removeAndUnlock());
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        lockAndAwait(takeLock, this::isDrained, notEmpty, unit.toNanos(timeout));
        return removeAndUnlock();
    }

    @Override
    public @Nullable E peek() {
        takeLock.lock();
        try {
            return isDrained() ? null : chain.first();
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
    protected final @Nullable Position<E> find(Predicate<? super E> wanted) {
        return LockedPosition.find(new BothEnds(), () -> chain.find(wanted));
    }

    @Override
    protected final int moveTo(Collection<? super E> sink, int limit) {
        takeLock.lock();
        try {
            // Only what is here now: producers could otherwise keep the drain going for ever.
            int most = Math.min(limit, count.get());
            int moved = 0;
            for (; moved < most && !isDrained(); moved++) {
                sink.add(chain.first()); // First, so that a sink which throws loses nothing.
                chain.removeFirst();
                count.decrementAndGet();
            }
            return moved;
        } finally {
            takeLock.unlock();
            signal(putLock, notFull);
        }
    }

    /** Takes both locks, always in this order. Nothing else holds one lock while it takes the other. */
    private final class BothEnds implements LockedPosition.Guard {
        @Override
        public void lock() {
            putLock.lock();
            takeLock.lock();
        }

        @Override
        public void unlock() {
            takeLock.unlock();
            putLock.unlock();
        }

        @Override
        public void removed() {
            count.decrementAndGet();
            notFull.signal();
        }
    }
}
