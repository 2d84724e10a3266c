package dev.poolcraft.dispatch.internal;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Adds a worker: reserves a slot in the count, creates the thread, adds the worker to the set and starts it. Creating
 * a thread is slow, so no lock is held meanwhile. If a later part fails, the earlier ones must be undone.
 */
public final class WorkerStarter implements WorkerAdder {
    private final Ctl ctl;
    private final AtomicReference<PoolLimits> limits;
    private final BlockingQueue<Runnable> queue;
    private final WorkerSet workers;
    private final ThreadFactory threads;
    private final Consumer<Worker> runLoop;
    private final TerminationCheck termination;
    private final StartFailureListener failures;

    /** Creates a starter whose workers get their threads from the factory and then call the run loop. */
    public WorkerStarter(
            PoolState pool,
            ThreadFactory threads,
            Consumer<Worker> runLoop,
            TerminationCheck termination,
            StartFailureListener failures) {
        this.ctl = pool.ctl();
        this.limits = pool.limits();
        this.queue = pool.queue();
        this.workers = pool.workers();
        this.threads = threads;
        this.runLoop = runLoop;
        this.termination = termination;
        this.failures = failures;
    }

    /** Reserves a slot and, if it got one, {@linkplain #startWorker starts a worker} in it. Says whether it did. */
    @Override
    public boolean addWorker(@Nullable Runnable firstTask, SizeLimit limit) {
        return reserveSlot(firstTask, limit) && startWorker(firstTask);
    }

    /**
     * Fills a slot that the caller holds: creates a {@link Worker}, registers it and starts its thread. If any of that
     * fails, {@linkplain #addWorkerFailed rolls back}. A throwable from creating or starting the thread, errors
     * included, then goes to the failure listener and not to the caller. The factory and the listener are called with
     * no lock held.
     *
     * <p>A task that was queued while the slot was held counted on this worker. So when a shutdown keeps the worker
     * from registering, and tasks are queued, this {@linkplain #addSpareWorker asks for a spare one} if the pool has
     * none, even with a core size of zero.
     *
     * @return whether the worker with this first task started
     */
    boolean startWorker(@Nullable Runnable firstTask) {
        Worker worker = null;
        try {
            worker = new Worker(firstTask, runLoop, threads);
            if (register(worker, firstTask)) {
                worker.thread().start();
                return true;
            }
        } catch (Throwable cause) {
            addWorkerFailed(worker);
            failures.workerStartFailed(cause);
            return false;
        }
        addWorkerFailed(worker);
        // Another submitter saw our slot and queued its task, and then the shutdown came. Nobody else will look again.
        if (!queue.isEmpty()) {
            addSpareWorker(SizeLimit.ONE);
        }
        return false;
    }

    /**
     * Returns whether a pool in the given state may gain a worker. A running pool may. One in SHUTDOWN may only
     * if the worker brings no first task and the queue is not empty. From STOP on, none may.
     */
    boolean admitsWorker(RunState state, @Nullable Runnable firstTask) {
        return state == RunState.RUNNING || (state == RunState.SHUTDOWN && firstTask == null && !queue.isEmpty());
    }

    /**
     * Adds one to the worker count, if at that instant the state {@linkplain #admitsWorker admits a worker} and the
     * count is below {@linkplain SizeLimit#of the limit}. Losing a race to another thread is no reason to give up while
     * both still hold.
     *
     * @return whether the caller now holds a slot
     */
    boolean reserveSlot(@Nullable Runnable firstTask, SizeLimit limit) {
        while (true) {
            Ctl.Snapshot now = ctl.read();
            int most = limit.of(requireNonNull(limits.get()));
            if (!admitsWorker(now.state(), firstTask) || now.workerCount() >= most) {
                return false;
            }
            // Fails if either half of what we just checked has changed, so two submitters cannot share the last slot.
            if (ctl.tryAddWorker(now)) {
                return true;
            }
        }
    }

    /**
     * Adds the worker to the set, if the state still admits it. The check and the addition are one step under the main
     * lock, which a shutdown holds too. Leaves the count and the thread alone.
     *
     * @return whether the worker is now in the set
     */
    boolean register(Worker worker, @Nullable Runnable firstTask) {
        workers.mainLock().lock();
        try {
            // The pool may have shut down while the factory was making the thread.
            if (!admitsWorker(ctl.state(), firstTask)) {
                return false;
            }
            workers.add(worker);
            return true;
        } finally {
            workers.mainLock().unlock();
        }
    }

    /**
     * Undoes a start that failed after its slot was reserved: the worker leaves the set if it got that far, and the slot
     * is given back. Only after both does the pool check whether it can terminate.
     *
     * @param worker null if not even the worker could be created
     */
    void addWorkerFailed(@Nullable Worker worker) {
        if (worker != null) {
            workers.remove(worker);
        }
        ctl.removeWorker();
        // A shutdown that saw our slot left termination to this worker, which will never run.
        termination.tryTerminate();
    }

    /**
     * Starts a worker with no first task if the pool has none and the state admits one.
     *
     * @return false only if this call reserved the slot and then could not start the worker
     */
    boolean ensureWorker() {
        // Reading the count after a failed addWorker would not do: another thread's worker may have come and gone.
        return !reserveSlot(null, SizeLimit.ONE) || startWorker(null);
    }

    /** Starts one worker with no first task if the pool is below its core size, and says whether it did. */
    public boolean prestartCoreThread() {
        return addSpareWorker(SizeLimit.CORE);
    }

    /** Prestarts workers until the pool has its core size or one fails to start. Returns how many this call started. */
    public int prestartAllCoreThreads() {
        int started = 0;
        while (prestartCoreThread()) {
            started++;
        }
        return started;
    }
}
