package dev.poolcraft.internal.priority;

import static dev.poolcraft.queue.internal.Locks.holding;
import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.internal.wrapping.Ticket;
import dev.poolcraft.queue.ResizableQueue;
import dev.poolcraft.queue.internal.SnapshotQueue;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A bounded queue that hands out the highest priority first, and equal ones in order of arrival. */
public final class PriorityTaskQueue extends SnapshotQueue<Runnable> implements ResizableQueue<Runnable> {
    /** One stay of a task in the queue. Not a record: two stays of one task must differ. */
    private static final class Entry {
        final Runnable task;

        Entry(Runnable task) {
            this.task = task;
        }
    }

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition notEmpty = lock.newCondition();
    private final Condition notFull = lock.newCondition();

    /** A line for each priority that has a task, the highest first. No line is empty. Guarded by the lock. */
    private final NavigableMap<Integer, Deque<Entry>> lines = new TreeMap<>(Comparator.reverseOrder());

    // Written under the lock and read without it, so that monitoring holds nobody up.
    private final AtomicInteger size = new AtomicInteger();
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
        if (size.get() >= capacity) {
            return false;
        }
        Entry entry = new Entry(task); // First, or running out of memory could leave an empty line.
        lines.computeIfAbsent(priority, first -> new ArrayDeque<>(1)).add(entry);
        size.incrementAndGet();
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
        if (lines.isEmpty()) {
            return null;
        }
        Deque<Entry> line = lines.firstEntry().getValue();
        Runnable task = line.remove().task;
        if (line.isEmpty()) {
            lines.pollFirstEntry();
        }
        countOut();
        return task;
    }

    private void countOut() {
        size.decrementAndGet();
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
        return lines.isEmpty() ? null : lines.firstEntry().getValue().element().task;
    }

    @Override
    public int size() {
        return size.get();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, capacity - size.get());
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
                () -> lines.values().stream()
                        .flatMap(Deque::stream)
                        .map(entry -> new Occurrence<>(entry.task, entry))
                        .toList());
    }

    @Override
    protected boolean removeWhere(BiPredicate<Runnable, Object> selector, int limit) {
        return holding(lock, () -> {
            int before = size.get();
            lines.values().removeIf(line -> {
                line.removeIf(entry -> {
                    boolean unwanted = before - size.get() < limit && selector.test(entry.task, entry);
                    if (unwanted) {
                        countOut();
                    }
                    return unwanted;
                });
                return line.isEmpty();
            });
            return size.get() < before;
        });
    }

    @Override
    protected int moveTo(Collection<? super Runnable> sink, int limit) {
        return holding(lock, () -> moveEach(this::first, this::removeFirst, sink, limit));
    }
}
