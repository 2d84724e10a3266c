package dev.poolcraft.fetch;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.worker.ExitHandler;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

/** Clears up after a worker, and starts another if the pool cannot do without. */
public final class WorkerExit implements ExitHandler {
    private final Ctl ctl;
    private final AtomicReference<PoolLimits> limits;
    private final BlockingQueue<Runnable> queue;
    private final WorkerSet workers;
    private final WorkerAdder starter;
    private final TerminationCheck termination;

    /** Creates the handler that all of one pool's workers share. */
    public WorkerExit(PoolState pool, WorkerAdder starter, TerminationCheck termination) {
        this.ctl = pool.ctl();
        this.limits = pool.limits();
        this.queue = pool.queue();
        this.workers = pool.workers();
        this.starter = starter;
        this.termination = termination;
    }

    /**
     * Takes the worker out of the set, and out of the count unless {@code getTask} has done that. Only then checks
     * whether the pool can terminate and, if this worker {@linkplain #needsReplacement needs replacing}, asks for one
     * spare worker within {@link SizeLimit#MAXIMUM}.
     *
     * @param abruptly true if a throwable ended the run loop, false if {@code getTask} returned null
     */
    @Override
    public void processWorkerExit(Worker worker, boolean abruptly) {
        workers.remove(worker);
        if (abruptly) {
            ctl.removeWorker();
        }
        // Only now: a check that still found this worker would leave the end to it, or spend its one interrupt on it.
        termination.tryTerminate();
        if (needsReplacement(abruptly)) {
            starter.addSpareWorker(SizeLimit.MAXIMUM);
        }
    }

    /**
     * Returns whether the pool needs a new worker for one that has left the count. From STOP on it never does.
     * Before that it does after a crash, or if the count is now below the minimum: the core size, or zero if core
     * workers time out, but at least one while tasks are queued.
     *
     * @param abruptly whether the worker crashed
     */
    boolean needsReplacement(boolean abruptly) {
        Ctl.Snapshot now = ctl.read();
        if (now.state().isAtLeast(RunState.STOP)) {
            return false;
        }
        PoolLimits sizes = requireNonNull(limits.get());
        int minimum = sizes.coreTimesOut() ? 0 : sizes.core();
        // A task may have been queued after getTask saw an empty queue, by a submitter who still counted on us.
        if (minimum == 0 && !queue.isEmpty()) {
            minimum = 1;
        }
        return abruptly || now.workerCount() < minimum;
    }
}
