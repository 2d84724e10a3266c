package dev.poolcraft.dispatch.internal;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.testkit.Gap;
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
        throw Gap.open("04.4");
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
        throw Gap.open("04.4");
    }

    /**
     * Returns whether a pool in the given state may gain a worker. A running pool may. One in SHUTDOWN may only
     * if the worker brings no first task and the queue is not empty. From STOP on, none may.
     */
    boolean admitsWorker(RunState state, @Nullable Runnable firstTask) {
        throw Gap.open("04.1");
    }

    /**
     * Adds one to the worker count, if at that instant the state {@linkplain #admitsWorker admits a worker} and the
     * count is below {@linkplain SizeLimit#of the limit}. Losing a race to another thread is no reason to give up while
     * both still hold.
     *
     * @return whether the caller now holds a slot
     */
    boolean reserveSlot(@Nullable Runnable firstTask, SizeLimit limit) {
        throw Gap.open("04.1");
    }

    /**
     * Adds the worker to the set, if the state still admits it. The check and the addition are one step under the main
     * lock, which a shutdown holds too. Leaves the count and the thread alone.
     *
     * @return whether the worker is now in the set
     */
    boolean register(Worker worker, @Nullable Runnable firstTask) {
        throw Gap.open("04.2");
    }

    /**
     * Undoes a start that failed after its slot was reserved: the worker leaves the set if it got that far, and the slot
     * is given back. Only after both does the pool check whether it can terminate.
     *
     * @param worker null if not even the worker could be created
     */
    void addWorkerFailed(@Nullable Worker worker) {
        throw Gap.open("04.3");
    }

    /**
     * Starts a worker with no first task if the pool has none and the state admits one.
     *
     * @return false only if this call reserved the slot and then could not start the worker
     */
    boolean ensureWorker() {
        throw Gap.open("04.6");
    }

    /** Starts one worker with no first task if the pool is below its core size, and says whether it did. */
    public boolean prestartCoreThread() {
        throw Gap.open("04.5");
    }

    /** Prestarts workers until the pool has its core size or one fails to start. Returns how many this call started. */
    public int prestartAllCoreThreads() {
        throw Gap.open("04.5");
    }
}
