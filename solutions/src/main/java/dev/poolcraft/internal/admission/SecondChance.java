package dev.poolcraft.internal.admission;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/**
 * Finds room for a task in a pool that only looks full: its queue holds cancelled futures, or a worker whose task has
 * ended has yet to come back for the next. In a pool that is really full, finding that out takes no look at the queue.
 */
public final class SecondChance {
    /** A worker's hooks may hold it up after its task. We do not wait for them for longer than this. */
    private static final long LONGEST_WAIT_MILLIS = 100;

    private static final long WAIT_SLICE_MICROS = 200;

    /** A queue of up to this many is quick to search, however often that finds nothing. */
    private static final int SHORT_QUEUE = 1_000;

    /** After searching a longer one in vain, submitters leave it alone for this many times as long as that took. */
    private static final int BACKOFF_FACTOR = 20;

    private final PoolCore core;
    private final AdmissionRule rule;
    private final Cancellations cancellations;
    private final BooleanSupplier aWorkerIsBetweenTasks;
    private final boolean handsOff;

    /**
     * One purge at a time: a second could find the cancelled futures gone, and return before their room is free. Not a
     * monitor, which before Java 24 would pin a virtual thread to its carrier while it waits for the queue's lock.
     */
    private final ReentrantLock purgeLock = new NoFailLock();

    /** How many cancels had ended when the last completed purge began. */
    private volatile long purgedAfter;

    /** The future that was cancelled may have been running, or refused. So searching a long queue in vain has a budget. */
    private volatile Deadline nextPurge = Deadline.after(0, NANOSECONDS);

    public SecondChance(
            PoolCore core, AdmissionRule rule, Cancellations cancellations, BooleanSupplier aWorkerIsBetweenTasks) {
        this.core = core;
        this.rule = rule;
        this.cancellations = cancellations;
        this.aWorkerIsBetweenTasks = aWorkerIsBetweenTasks;
        this.handsOff =
                core.getQueue().remainingCapacity() == 0 && core.getQueue().isEmpty();
    }

    boolean place(Runnable task) {
        if (core.isShutdown()) {
            return false;
        }
        if (handsOff) {
            return awaitWorker(task);
        }
        if (cancellations.begun() == 0) {
            return false; // No purge can have made room.
        }
        if (isWorthPurging()) {
            purgeLock.lock();
            try {
                purge();
            } finally {
                purgeLock.unlock();
            }
        }
        // The room may come from another submitter's purge, which ended just after the queue had refused this task.
        return core.getQueue().remainingCapacity() > 0 && rule.place(task);
    }

    private boolean isWorthPurging() {
        return cancellations.begun() != purgedAfter && nextPurge.hasPassed();
    }

    private void purge() {
        if (!isWorthPurging()) {
            return;
        }
        long cancelled = cancellations.ended();
        long start = System.nanoTime();
        if (findCancelled()) {
            core.purge();
        } else if (core.getQueue().size() > SHORT_QUEUE) {
            nextPurge = Deadline.after(BACKOFF_FACTOR * (System.nanoTime() - start), NANOSECONDS);
        }
        // Only now: until the purge is over, another submitter would be refused for room that is about to be free.
        purgedAfter = cancelled;
    }

    private boolean findCancelled() {
        boolean found = false;
        try {
            for (Runnable queued : core.getQueue()) {
                if (Futures.isCancelled(queued)) {
                    // A completion service queues an envelope, which does not know that its future is cancelled.
                    Futures.cancelIfFuture(queued);
                    found = true;
                }
            }
            return found;
        } catch (RuntimeException cannotSearch) {
            return false; // The user's queue may have no iterator. The submitter did not ask for this search.
        }
    }

    /** A caller that has seen a future end may well be back with its next task before that future's worker is. */
    private boolean awaitWorker(Runnable task) {
        if (!aWorkerIsBetweenTasks.getAsBoolean()) {
            return false;
        }
        Deadline giveUp = Deadline.after(LONGEST_WAIT_MILLIS, MILLISECONDS);
        boolean interrupted = Thread.interrupted();
        try {
            do {
                try {
                    if (core.dispatcher()
                            .keepTrying(task, Deadline.after(WAIT_SLICE_MICROS, MICROSECONDS), rule::place)) {
                        return true;
                    }
                } catch (InterruptedException notForUs) {
                    interrupted = true;
                }
            } while (aWorkerIsBetweenTasks.getAsBoolean() && !core.isShutdown() && !giveUp.hasPassed());
            return false;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
