package dev.poolcraft.tuned;

import static dev.poolcraft.queue.internal.Locks.holding;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.queue.DelayHeapQueue;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.UnboundedQueue;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's queue: a {@link DelayHeapQueue} that does not sort distant timers until it must.
 *
 * <p>Most distant timers are time-outs, and are cancelled long before they are due. So once the heap is large, or two
 * in a row fall in one tick, they wait unsorted in a bucket for their tick, where adding and removing take constant time
 * and wake nobody. One entry stands in the heap for the whole bucket, a tick ahead of it; the worker that draws that
 * entry pours the bucket into the heap. Every timer still leaves through the heap, so deadlines are as exact, and
 * waiting is the same, as without the wheel.
 *
 * <p>While a tick has a bucket, all its new timers go there. So of equal deadlines, the older reaches the heap first.
 */
public final class TimerWheel<E extends Delayed> extends UnboundedQueue<E> {
    /** A tick is 134 ms: long enough to fill, and to pour before its first timer is due. */
    private static final int TICK_BITS = 27;

    private static final long TICK_NANOS = 1L << TICK_BITS;

    /** One turn is nine minutes. A timer whose spoke is taken by another turn's bucket goes to the heap. */
    private static final int SPOKES = 4096;

    /** Below this size, sorting a timer is cheaper than opening a bucket for it. */
    private static final int LARGE_HEAP = 64;

    private final DelayHeapQueue<Delayed> heap = new DelayHeapQueue<>();
    private final int largeHeap;

    /** For monitors, which must not wait for a lock. It may be a moment behind, so {@link #isEmpty} does not use it. */
    private final AtomicInteger size = new AtomicInteger();

    /** Guards the fields below, and is held to add to the heap. Taken before the heap's own lock, never after. */
    private final ReentrantLock lock = new ReentrantLock();

    private @Nullable TimerBucket[] spokes = new TimerBucket[1];
    private int buckets;
    private long lastTick;

    /** The bucket that last ran empty. It stays open for the next time-out, and so may hold timers again. */
    private @Nullable TimerBucket spare;

    /** Some earlier reading of the clock. A timer that was near even then needs no new one. */
    private long recently = System.nanoTime();

    /** Creates an empty queue. */
    public TimerWheel() {
        this(LARGE_HEAP);
    }

    TimerWheel(int largeHeap) {
        this.largeHeap = largeHeap;
    }

    @Override
    public boolean offer(E element) {
        lock.lock();
        try {
            if (!(element instanceof TimedTask<?> timer && addToBucket(timer))) {
                heap.add(element);
            }
            size.incrementAndGet();
            return true;
        } finally {
            lock.unlock();
        }
    }

    private boolean addToBucket(TimedTask<?> timer) {
        // A task can note only one slot, so a second stay in the queue is left to the heap.
        if (timer.slot != TimedTask.NO_SLOT) {
            return false;
        }
        long tick = timer.deadline() >> TICK_BITS;
        TimerBucket bucket = spokes[spokeOf(tick)];
        if (bucket == null && isDistant(timer)) {
            if (tick == lastTick || heap.size() >= largeHeap) {
                bucket = open(tick, timer);
            }
            lastTick = tick;
        }
        if (bucket == null || bucket.tick != tick) {
            return false;
        }
        bucket.add(timer);
        return true;
    }

    private boolean isDistant(TimedTask<?> timer) {
        if (timer.deadline() - recently > 3 * TICK_NANOS) {
            recently = System.nanoTime();
        }
        return timer.deadline() - recently > 3 * TICK_NANOS;
    }

    private TimerBucket open(long tick, TimedTask<?> firstTimer) {
        if (spokes.length < SPOKES) {
            spokes = new TimerBucket[SPOKES];
        }
        TimerBucket bucket = new TimerBucket(tick, (tick - 1) << TICK_BITS, firstTimer.owner());
        spokes[spokeOf(tick)] = bucket;
        buckets++;
        heap.add(bucket);
        return bucket;
    }

    private int spokeOf(long tick) {
        return (int) tick & (spokes.length - 1);
    }

    @Override
    public boolean remove(@Nullable Object candidate) {
        lock.lock();
        try {
            return countOut(
                    (candidate instanceof TimedTask<?> timer && removeFromBucket(timer)) || heap.remove(candidate));
        } finally {
            lock.unlock();
        }
    }

    private boolean removeFromBucket(TimedTask<?> timer) {
        TimerBucket bucket = spokes[spokeOf(timer.deadline() >> TICK_BITS)];
        if (bucket == null || !bucket.remove(timer)) {
            return false;
        }
        if (bucket.isEmpty() && bucket != spare) {
            closeSpare();
            spare = bucket;
        }
        return true;
    }

    private void closeSpare() {
        TimerBucket bucket = spare;
        spare = null;
        if (bucket != null && bucket.isEmpty()) {
            pour(bucket);
        }
    }

    /** Moves a bucket's timers to the heap and closes it. Does nothing if another thread has done that. */
    private void pour(TimerBucket bucket) {
        lock.lock();
        try {
            if (spokes[spokeOf(bucket.tick)] == bucket) {
                spokes[spokeOf(bucket.tick)] = null;
                buckets--;
                if (bucket == spare) {
                    spare = null; // Or it would keep its timers alive after they have run.
                }
                heap.remove(bucket);
                bucket.pourInto(heap::add);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public E take() throws InterruptedException {
        E due = timers().take();
        while (due instanceof TimerBucket bucket) {
            pour(bucket);
            due = timers().take();
        }
        countOut(true);
        return due;
    }

    @Override
    public @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        Deadline deadline = Deadline.after(timeout, unit);
        E due = timers().poll(timeout, unit);
        while (due instanceof TimerBucket bucket) {
            pour(bucket);
            due = timers().poll(deadline.nanosLeft(), NANOSECONDS);
        }
        countOut(due != null);
        return due;
    }

    @Override
    public @Nullable E poll() {
        E due = firstTimer(timers()::poll);
        countOut(due != null);
        return due;
    }

    private boolean countOut(boolean left) {
        if (left) {
            size.decrementAndGet();
        }
        return left;
    }

    @Override
    public @Nullable E peek() {
        E first = firstTimer(timers()::peek);
        // A worker may have drawn the only bucket from the heap, and have yet to pour it.
        return first != null ? first : this.<@Nullable E>onWholeHeap(timers()::peek);
    }

    private @Nullable E firstTimer(Supplier<@Nullable E> firstEntry) {
        E first = firstEntry.get();
        while (first instanceof TimerBucket bucket) {
            pour(bucket);
            first = firstEntry.get();
        }
        return first;
    }

    /** Closes the spare bucket first. It is the only one that can be empty, so any that remains holds a timer. */
    @Override
    public boolean isEmpty() {
        return holding(lock, () -> {
            closeSpare();
            return buckets == 0 && heap.isEmpty();
        });
    }

    @Override
    public int size() {
        return Math.max(0, size.get());
    }

    /** Does a chore on the heap while that holds every timer and no bucket. */
    private <T extends @Nullable Object> T onWholeHeap(Supplier<T> chore) {
        return holding(lock, () -> {
            for (int spoke = 0; buckets > 0; spoke++) {
                TimerBucket bucket = spokes[spoke];
                if (bucket != null) {
                    pour(bucket);
                }
            }
            return chore.get();
        });
    }

    @Override
    protected List<Occurrence<E>> snapshot() {
        return onWholeHeap(() -> snapshotOf(timers()));
    }

    @Override
    protected boolean removeWhere(BiPredicate<E, Object> selector, int limit) {
        return onWholeHeap(
                () -> removeFrom(timers(), (element, place) -> countOut(selector.test(element, place)), limit));
    }

    @Override
    protected int moveTo(Collection<? super E> sink, int limit) {
        return onWholeHeap(() -> {
            int moved = 0;
            // One at a time, so that the count is right even if the sink throws.
            while (moved < limit && countOut(timers().drainTo(sink, 1) == 1)) {
                moved++;
            }
            return moved;
        });
    }

    /** Returns the heap, for a caller that will pass on no bucket from it. */
    @SuppressWarnings("unchecked")
    private DelayHeapQueue<E> timers() {
        return (DelayHeapQueue<E>) heap;
    }
}
