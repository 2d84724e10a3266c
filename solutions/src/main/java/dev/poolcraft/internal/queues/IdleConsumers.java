package dev.poolcraft.internal.queues;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.queue.internal.Waiter;
import dev.poolcraft.queue.internal.WaiterLine;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The consumers that found a {@link SegmentList} empty, and the rule for waking them.
 *
 * <p>A producer wakes a sleeper only if nobody is <em>searching</em>: spinning, or woken and on the way. So a flood of
 * elements costs its producer one wake-up, not one each. The duty passes to the searcher: when it stops searching, for
 * whatever reason, it wakes the next if elements remain. Go and Tokio wake their workers by the same rule.
 *
 * <p>No element is left beside a sleeper. A producer adds its element and then reads the flags; a consumer changes the
 * flags and then looks for an element. All four accesses are volatile, so at least one side sees the other.
 *
 * <p>The latest sleeper wakes first. Its cache is the warmest, and those that are not needed reach their keep-alive.
 */
public final class IdleConsumers<E> {
    private static final int SPINNING = 1;
    private static final int WAKING = 2;
    private static final int SLEEPERS = 4;

    /** The one cell of {@code flags} in use; the rest are padding against false sharing. */
    private static final int CELL = 32;

    /** Enough to last from one burst to the next, and few enough to be used up soon after an overload has ended. */
    private static final int YIELDS_AFTER_A_REFUSAL = 16;

    private final SegmentList<E> list;
    private final AdaptiveSpin spin;
    private final AtomicIntegerArray flags = new AtomicIntegerArray(2 * CELL);
    private final ReentrantLock lock = new NoFailLock();

    /** Threads may lose each other's updates to this count. That costs a yield more or less, and no more. */
    private final AtomicInteger yieldsLeft = new AtomicInteger();

    /** The lock also guards the flag SLEEPERS, and the setting of WAKING. */
    @GuardedBy("lock")
    private final WaiterLine<E> sleepers = new WaiterLine<>();

    public IdleConsumers(SegmentList<E> list, AdaptiveSpin spin) {
        this.list = list;
        this.spin = spin;
    }

    /** Called after an element was added. */
    public void elementAdded() {
        if (flags.get(CELL) == SLEEPERS) {
            wakeSleeper();
        }
    }

    /** Called after an element found the list full. */
    public void elementRefused() {
        if (yieldsLeft.getOpaque() != YIELDS_AFTER_A_REFUSAL) {
            yieldsLeft.setOpaque(YIELDS_AFTER_A_REFUSAL);
        }
    }

    /** Waits for an element and takes it, or returns null once the deadline has passed. */
    public @Nullable E await(Deadline deadline) throws InterruptedException {
        while (true) {
            E element = yieldForElement();
            if (element == null) {
                element = spinForElement(deadline);
            }
            if (element != null) {
                return element;
            }
            boolean woken = sleep(deadline);
            boolean interrupted = Thread.interrupted();
            element = interrupted ? null : list.poll();
            if (woken) {
                stopSearching(WAKING);
            }
            if (interrupted) {
                throw new InterruptedException();
            }
            if (element != null || deadline.hasPassed()) {
                return element;
            }
        }
    }

    /**
     * If the list is empty so soon after it was full, we have probably preempted its producer. Were we to sleep, its next
     * element would wake us, we would preempt it again, and every element would cost two context switches.
     */
    @SuppressWarnings("ThreadPriorityCheck")
    private @Nullable E yieldForElement() {
        int left = yieldsLeft.getOpaque();
        if (left == 0) {
            return null;
        }
        yieldsLeft.setOpaque(left - 1);
        Thread.yield();
        return list.poll();
    }

    private @Nullable E spinForElement(Deadline deadline) {
        // One spinner is enough to catch the next element, and more would take the producer's core.
        int seen = flags.get(CELL);
        if ((seen & SPINNING) != 0 || !spin.isWorthSpinning() || !flags.compareAndSet(CELL, seen, seen | SPINNING)) {
            return null;
        }
        try {
            return spin.until(list, slots -> slots.peek() != null, deadline.nanosLeft()) ? list.poll() : null;
        } finally {
            stopSearching(SPINNING);
        }
    }

    private void stopSearching(int flag) {
        flags.getAndAdd(CELL, -flag);
        // Producers who saw the flag woke nobody, and our own task may block until theirs has run.
        wakeIfElementsWait();
    }

    private void wakeIfElementsWait() {
        if (flags.get(CELL) == SLEEPERS && list.peek() != null) {
            wakeSleeper();
        }
    }

    /** Sleeps until woken, interrupted or out of time. Returns whether we were woken, and so hold the flag WAKING. */
    private boolean sleep(Deadline deadline) {
        Waiter<E> self = new Waiter<>(null);
        push(self);
        // An element may have come after our last look, from a producer who saw no sleeper. This may wake ourselves.
        wakeIfElementsWait();
        self.await(deadline.isTimed(), deadline.nanosLeft());
        return self.isMatched() || !withdraw(self);
    }

    private void wakeSleeper() {
        Waiter<E> sleeper;
        lock.lock();
        try {
            sleeper = sleepers.first();
            if (sleeper == null || flags.get(CELL) != SLEEPERS) {
                return;
            }
            flags.getAndAdd(CELL, WAKING);
            unlink(sleeper);
            sleeper.match(null);
        } finally {
            lock.unlock();
        }
        sleeper.wake();
    }

    private void push(Waiter<E> sleeper) {
        lock.lock();
        try {
            if (sleepers.first() == null) {
                flags.getAndAdd(CELL, SLEEPERS);
            }
            sleepers.addFirst(sleeper);
        } finally {
            lock.unlock();
        }
    }

    /** Takes a sleeper that gives up off the stack. Returns false if a waker got to it first. */
    private boolean withdraw(Waiter<E> sleeper) {
        lock.lock();
        try {
            if (!sleeper.isMatched()) {
                unlink(sleeper);
            }
            return !sleeper.isMatched();
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void unlink(Waiter<E> sleeper) {
        sleepers.remove(sleeper);
        if (sleepers.first() == null) {
            flags.getAndAdd(CELL, -SLEEPERS);
        }
    }
}
