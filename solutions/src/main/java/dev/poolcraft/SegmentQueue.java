package dev.poolcraft;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.internal.queues.AdaptiveSpin;
import dev.poolcraft.internal.queues.IdleConsumers;
import dev.poolcraft.internal.queues.SegmentList;
import dev.poolcraft.queue.AbstractBlockingQueue;
import dev.poolcraft.queue.ResizableQueue;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The fast first-in first-out queue that pools get from the builder and from {@link Pools}. It can be passed to any
 * constructor that takes a queue, the JDK's included. Its bound is exact, can be changed, and reserves no memory.
 *
 * <p>Adding and taking cost one compare-and-set each, and a flood of elements wakes one consumer rather than one for
 * each. The consumer that began to wait last is woken first, so a pool's surplus threads reach their keep-alive.
 *
 * <p>Memory consistency: adding an element happens-before seeing or removing it in another thread.
 */
public final class SegmentQueue<E> extends AbstractBlockingQueue<E> implements ResizableQueue<E> {
    private final SegmentList<E> list;
    private final IdleConsumers<E> consumers;

    private final ReentrantLock producerLock = new NoFailLock();
    private final Condition roomMade = producerLock.newCondition();

    /** Written under the lock; atomic so that a consumer can see without the lock that there is nobody to wake. */
    private final AtomicInteger waitingProducers = new AtomicInteger();

    /** Creates a queue bounded only by {@link Integer#MAX_VALUE}. */
    public SegmentQueue() {
        this(Integer.MAX_VALUE);
    }

    /** Creates a queue that holds at most the given number of elements. */
    public SegmentQueue(int capacity) {
        this(capacity, new AdaptiveSpin());
    }

    SegmentQueue(int capacity, AdaptiveSpin spin) {
        this.list = new SegmentList<>(checkCapacity(capacity));
        this.consumers = new IdleConsumers<>(list, spin);
    }

    @Override
    public boolean offer(E element) {
        if (!list.offer(requireNonNull(element, "element"))) {
            consumers.elementRefused();
            return false;
        }
        consumers.elementAdded();
        return true;
    }

    @Override
    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return offerBy(element, Deadline.after(timeout, unit));
    }

    @Override
    public void put(E element) throws InterruptedException {
        offerBy(element, Deadline.NEVER);
    }

    private boolean offerBy(E element, Deadline deadline) throws InterruptedException {
        throwIfInterrupted();
        if (offer(element)) {
            return true;
        }
        producerLock.lockInterruptibly();
        // Counted before we look again: a consumer that makes room after that look then sees us.
        waitingProducers.incrementAndGet();
        try {
            while (!offer(element)) {
                if (deadline.hasPassed()) {
                    return false;
                }
                deadline.await(roomMade);
            }
            return true;
        } finally {
            waitingProducers.decrementAndGet();
            // Room may have been made for several, with one signal.
            if (waitingProducers.get() > 0 && remainingCapacity() > 0) {
                roomMade.signal();
            }
            producerLock.unlock();
        }
    }

    @Override
    public @Nullable E poll() {
        return departed(list.poll());
    }

    @Override
    public E take() throws InterruptedException {
        throwIfInterrupted();
        E element = list.poll();
        return requireNonNull(departed(element != null ? element : consumers.await(Deadline.NEVER)));
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        throwIfInterrupted();
        E element = list.poll();
        return departed(element != null || timeout <= 0 ? element : consumers.await(Deadline.after(timeout, unit)));
    }

    private @Nullable E departed(@Nullable E element) {
        if (element != null) {
            wakeProducer();
        }
        return element;
    }

    private void wakeProducer() {
        if (waitingProducers.get() > 0) {
            producerLock.lock();
            try {
                roomMade.signal();
            } finally {
                producerLock.unlock();
            }
        }
    }

    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public @Nullable E peek() {
        return list.peek();
    }

    @Override
    public boolean isEmpty() {
        // Not size() == 0: termination hangs on this answer, and a size is only exact while nothing changes.
        return list.peek() == null;
    }

    @Override
    public int size() {
        return list.size();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, list.capacity() - list.size());
    }

    @Override
    public int capacity() {
        return list.capacity();
    }

    @Override
    public void setCapacity(int capacity) {
        list.setCapacity(checkCapacity(capacity));
        wakeProducer();
    }

    @Override
    protected @Nullable Position<E> find(Predicate<? super E> wanted) {
        return list.find(wanted, this::wakeProducer);
    }

    @Override
    protected int moveTo(Collection<? super E> sink, int limit) {
        try {
            return list.moveTo(sink, limit);
        } finally {
            wakeProducer();
        }
    }
}
