package dev.poolcraft.shutdown;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.worker.WorkerSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Takes a pool from RUNNING to TERMINATED.
 *
 * <ol>
 *   <li>{@code shutdown} or {@code shutdownNow} moves the state, and then interrupts workers so that they notice.
 *   <li>Whoever removes a worker or a queued task calls {@code tryTerminate}, so the last to do so finds nothing left.
 *   <li>Workers can still fall asleep after step 1: two see one queued task, and only one gets it. So a {@code
 *       tryTerminate} that finds only workers left wakes one. That one leaves, calls it again, and wakes the next.
 *   <li>The call that finds no worker and wins the move to TIDYING runs the hook and wakes those who wait.
 * </ol>
 */
public final class Termination implements TerminationCheck {
    private final Ctl ctl;
    private final BlockingQueue<Runnable> queue;
    private final WorkerSet workers;
    private final LifecycleHooks hooks;
    private final ReentrantLock mainLock;

    /** Signalled, under the main lock, when the state becomes TERMINATED. */
    private final Condition terminated;

    /** Creates the termination protocol of one pool. */
    public Termination(PoolState pool, LifecycleHooks hooks) {
        this.ctl = pool.ctl();
        this.queue = pool.queue();
        this.workers = pool.workers();
        this.hooks = hooks;
        this.mainLock = workers.mainLock();
        this.terminated = mainLock.newCondition();
    }

    /**
     * Does nothing unless the pool is stopped, or shut down with an empty queue. If workers remain, interrupts one that
     * is idle. Otherwise moves through TIDYING to TERMINATED under the main lock, runs the {@code terminated} hook in
     * between, and wakes every waiter. Any number of threads may call this at once.
     */
    @Override
    public void tryTerminate() {
        while (true) {
            Ctl.Snapshot now = ctl.read();
            if (!hasNoWorkLeft(now.state())) {
                return;
            }
            if (now.workerCount() > 0) {
                workers.interruptOneIdleWorker();
                return;
            }
            if (tidyAndTerminate(now)) {
                return;
            }
        }
    }

    private boolean hasNoWorkLeft(RunState state) {
        return state == RunState.STOP || (state == RunState.SHUTDOWN && queue.isEmpty());
    }

    private boolean tidyAndTerminate(Ctl.Snapshot seen) {
        mainLock.lock();
        try {
            // The last two workers can both get this far. The hook belongs to the one that wins here.
            if (!ctl.tryTidy(seen)) {
                return false;
            }
            try {
                hooks.terminated();
            } finally {
                ctl.advanceTo(RunState.TERMINATED);
                terminated.signalAll();
            }
            return true;
        } finally {
            mainLock.unlock();
        }
    }

    /**
     * Under the main lock, moves to SHUTDOWN, wakes the idle workers and calls the {@code onShutdown} hook. Then checks
     * for termination. Queued and running tasks carry on undisturbed; this does not wait for them.
     */
    public void shutdown() {
        mainLock.lock();
        try {
            // The state first: a worker woken before the move would see RUNNING and go back to sleep.
            ctl.advanceTo(RunState.SHUTDOWN);
            workers.interruptIdleWorkers();
            hooks.onShutdown();
        } finally {
            mainLock.unlock();
        }
        // With no workers, there is nobody else to ask.
        tryTerminate();
    }

    /**
     * Under the main lock, moves to STOP, interrupts every started worker and empties the queue, even of tasks that are
     * not yet due. Then checks for termination.
     *
     * @return the tasks that were queued, in order; their futures are left as they are
     */
    public List<Runnable> shutdownNow() {
        List<Runnable> unstarted;
        mainLock.lock();
        try {
            ctl.advanceTo(RunState.STOP);
            workers.interruptStartedWorkers();
            unstarted = drainQueue();
        } finally {
            mainLock.unlock();
        }
        tryTerminate();
        return unstarted;
    }

    private List<Runnable> drainQueue() {
        List<Runnable> drained = new ArrayList<>();
        queue.drainTo(drained);
        // A delay queue drains only what is due.
        for (Runnable task : queue.toArray(new Runnable[0])) {
            // A worker or a submitter's recheck may get to it first, and then it is theirs.
            if (queue.remove(task)) {
                drained.add(task);
            }
        }
        return drained;
    }

    /**
     * Sleeps until the pool is TERMINATED or the deadline passes.
     *
     * @return whether the pool has terminated
     * @throws InterruptedException if the thread is interrupted while it waits
     */
    public boolean awaitTermination(Deadline deadline) throws InterruptedException {
        mainLock.lock();
        try {
            while (ctl.state() != RunState.TERMINATED) {
                if (deadline.hasPassed()) {
                    return false;
                }
                deadline.await(terminated);
            }
            return true;
        } finally {
            mainLock.unlock();
        }
    }

    /**
     * Shuts down and returns only once the pool has terminated. If interrupted meanwhile, it calls {@link
     * #shutdownNow}, goes on waiting, and returns with the interrupt flag set.
     *
     * @param discard gets each task that {@code shutdownNow} took from the queue, since the caller never sees them
     */
    public void close(Consumer<Runnable> discard) {
        shutdown();
        boolean interrupted = false;
        while (ctl.state() != RunState.TERMINATED) {
            try {
                awaitTermination(Deadline.NEVER);
            } catch (InterruptedException hurry) {
                interrupted = true;
                shutdownNow().forEach(discard);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
