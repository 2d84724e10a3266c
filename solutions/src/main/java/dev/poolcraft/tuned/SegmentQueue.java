package dev.poolcraft.tuned;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.queue.ResizableQueue;
import dev.poolcraft.queue.internal.SnapshotQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The default queue of a pool: first in, first out, with an exact bound that reserves no memory. {@link SlotChain} holds
 * the elements and {@link IdleConsumers} the workers that wait; this class adds the producers that wait.
 */
public final class SegmentQueue<E> extends SnapshotQueue<E> implements ResizableQueue<E> {
    private final SlotChain<E> chain;
    private final IdleConsumers<E> consumers;

    private final ReentrantLock producerLock = new ReentrantLock();
    private final Condition roomMade = producerLock.newCondition();

    /** Written under the lock; atomic so that a consumer can see without the lock that there is nobody to wake. */
    private final AtomicInteger waitingProducers = new AtomicInteger();

    /** Creates a queue that holds at most the given number of elements. */
    public SegmentQueue(int capacity) {
        this(capacity, new Patience());
    }

    SegmentQueue(int capacity, Patience patience) {
        this.chain = new SlotChain<>(checkCapacity(capacity));
        this.consumers = new IdleConsumers<>(chain, patience);
    }

    @Override
    public boolean offer(E element) {
        if (!chain.offer(requireNonNull(element, "element"))) {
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
        return departed(chain.poll());
    }

    @Override
    public E take() throws InterruptedException {
        throwIfInterrupted();
        E element = chain.poll();
        return requireNonNull(departed(element != null ? element : consumers.await(Deadline.NEVER)));
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        throwIfInterrupted();
        E element = chain.poll();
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
        return chain.peek();
    }

    @Override
    public boolean isEmpty() {
        // Not size() == 0: termination hangs on this answer, and a size is only exact while nothing changes.
        return chain.peek() == null;
    }

    @Override
    public int size() {
        return chain.size();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, chain.capacity() - chain.size());
    }

    @Override
    public int capacity() {
        return chain.capacity();
    }

    @Override
    public void setCapacity(int capacity) {
        chain.setCapacity(checkCapacity(capacity));
        wakeProducer();
    }

    @Override
    protected List<Occurrence<E>> snapshot() {
        List<Occurrence<E>> occurrences = new ArrayList<>();
        chain.forEach((element, segment, index) -> occurrences.add(new Occurrence<>(element, index)));
        return occurrences;
    }

    @Override
    public boolean removeIf(Predicate<? super E> filter) {
        requireNonNull(filter, "filter");
        // There is no lock to keep the filter out of, so no need for a snapshot.
        return removeWhere((element, place) -> filter.test(element), Integer.MAX_VALUE);
    }

    @Override
    protected boolean removeWhere(BiPredicate<E, Object> selector, int limit) {
        return removeEach(selector, limit, element -> {}) > 0;
    }

    @Override
    protected int moveTo(Collection<? super E> sink, int limit) {
        return removeEach((element, place) -> true, limit, sink::add);
    }

    private int removeEach(BiPredicate<E, Object> selector, int limit, Consumer<E> receiver) {
        int[] removed = {0};
        try {
            chain.forEach((element, segment, index) -> {
                if (selector.test(element, index) && chain.remove(element, segment, index, receiver)) {
                    removed[0]++;
                }
                return removed[0] < limit;
            });
        } finally {
            wakeProducer();
            // A consumer may have gone to sleep while an element that the receiver then refused was out of its slot.
            consumers.wakeIfElementsWait();
        }
        return removed[0];
    }
}
