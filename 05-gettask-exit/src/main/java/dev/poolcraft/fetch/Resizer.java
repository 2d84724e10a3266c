package dev.poolcraft.fetch;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.WorkerAdder;
import dev.poolcraft.testkit.Gap;
import dev.poolcraft.worker.WorkerSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** Changes the limits of a live pool. It never removes a worker itself: each decides that in {@code getTask}. */
public final class Resizer {
    private final AtomicReference<PoolLimits> limits;
    private final BlockingQueue<Runnable> queue;
    private final WorkerSet workers;
    private final WorkerAdder starter;

    /** Creates the resizer of one pool. */
    public Resizer(PoolState pool, WorkerAdder starter) {
        this.limits = pool.limits();
        this.queue = pool.queue();
        this.workers = pool.workers();
        this.starter = starter;
    }

    /**
     * Replaces the limits with what the function makes of them, atomically: of two changes at once, neither is lost. If
     * the function throws, nothing changes. The rules below compare the new limits with the ones they replaced.
     *
     * <p>If a size or the keep-alive went down, or the core time-out was switched on, idle workers are woken to look at
     * the new limits. Otherwise they are left alone, since waking restarts their keep-alive. No task is interrupted.
     *
     * <p>If the core size grew, a spare worker within {@link SizeLimit#CORE} is started for each queued task, but no
     * more than the growth, and none after one has failed to start.
     *
     * @param change may be called more than once
     */
    public void changeLimits(UnaryOperator<PoolLimits> change) {
        throw Gap.open("05.6");
    }
}
