package dev.poolcraft.internal;

import static dev.poolcraft.queue.internal.Locks.holding;
import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.queue.ResizableQueue;
import dev.poolcraft.queue.internal.SnapshotQueue;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A bounded queue that hands out the highest priority first, and equal ones in order of arrival. */
public final class PriorityTaskQueue extends SnapshotQueue<Runnable> implements ResizableQueue<Runnable> {
    private record Entry(Runnable task, int priority, long arrival) {}

    private static final Comparator<Entry> MOST_URGENT_FIRST =
            Comparator.comparingInt(Entry::priority).reversed().thenComparingLong(Entry::arrival);

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition notEmpty = lock.newCondition();
    private final Condition notFull = lock.newCondition();

    // All four are written under the lock. The last two are read without it, so that monitoring holds nobody up.
    private final NavigableSet<Entry> entries = new TreeSet<>(MOST_URGENT_FIRST);
    private long arrivals;
    private volatile int size;
    private volatile int capacity;

    public PriorityTaskQueue(int capacity) {
        this.capacity = checkCapacity(capacity);
    }

    @Override
    public boolean offer(Runnable task) {
        int priority = priorityOf(task);
        return holding(lock, () -> tryAdd(task, priority));
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        return offerBy(task, Deadline.after(timeout, unit));
    }

    @Override
    public void put(Runnable task) throws InterruptedException {
        offerBy(task, Deadline.NEVER);
    }

    private static int priorityOf(Runnable queued) {
        return Priorities.of(Ticket.taskOf(requireNonNull(queued, "task is null")));
    }

    private boolean offerBy(Runnable task, Deadline deadline) throws InterruptedException {
        int priority = priorityOf(task);
        return await(notFull, () -> tryAdd(task, priority) ? task : null, deadline) != null;
    }

    private boolean tryAdd(Runnable task, int priority) {
        if (size >= capacity) {
            return false;
        }
        entries.add(new Entry(task, priority, arrivals++));
        size = entries.size();
        notEmpty.signal();
        return true;
    }

    @Override
    public @Nullable Runnable poll() {
        return holding(lock, this::removeFirst);
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return await(notEmpty, this::removeFirst, Deadline.after(timeout, unit));
    }

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(await(notEmpty, this::removeFirst, Deadline.NEVER));
    }

    private @Nullable Runnable removeFirst() {
        if (entries.isEmpty()) {
            return null;
        }
        Entry first = entries.first();
        delete(first);
        return first.task();
    }

    private void delete(Entry entry) {
        entries.remove(entry);
        size = entries.size();
        notFull.signal();
    }

    /** Repeats the attempt, under the lock, until it yields a task or the deadline passes. */
    private @Nullable Runnable await(Condition worthRetrying, Supplier<@Nullable Runnable> attempt, Deadline deadline)
            throws InterruptedException {
        lock.lockInterruptibly();
        try {
            Runnable task = attempt.get();
            while (task == null && !deadline.hasPassed()) {
                deadline.await(worthRetrying);
                task = attempt.get();
            }
            return task;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Runnable peek() {
        return holding(lock, this::first);
    }

    private @Nullable Runnable first() {
        return entries.isEmpty() ? null : entries.first().task();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, capacity - size);
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    public void setCapacity(int capacity) {
        lock.lock();
        try {
            this.capacity = checkCapacity(capacity);
            notFull.signalAll();
        } finally {
            lock.unlock();
        }
    }

    @Override
    protected List<Occurrence<Runnable>> snapshot() {
        return holding(
                lock,
                () -> entries.stream()
                        .map(entry -> new Occurrence<>(entry.task(), entry))
                        .toList());
    }

    @Override
    protected boolean removeWhere(BiPredicate<Runnable, Object> selector, int limit) {
        return holding(lock, () -> {
            List<Entry> unwanted = entries.stream()
                    .filter(entry -> selector.test(entry.task(), entry))
                    .limit(limit)
                    .toList();
            unwanted.forEach(this::delete);
            return !unwanted.isEmpty();
        });
    }

    @Override
    protected int moveTo(Collection<? super Runnable> sink, int limit) {
        return holding(lock, () -> moveEach(this::first, this::removeFirst, sink, limit));
    }
}
