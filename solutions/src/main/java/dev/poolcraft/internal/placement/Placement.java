package dev.poolcraft.internal.placement;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.Growth;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses between a new thread and the queue. By default it leaves that to the dispatcher, which never asks whether a
 * worker is idle. Two settings need to know:
 *
 * <ul>
 *   <li>Threads-first growth starts a thread, up to the maximum, unless one is idle.
 *   <li>If core threads time out, the same goes up to the core size. Otherwise each task of a trickle would replace a
 *       thread that has just expired, and the pool would never shrink.
 * </ul>
 *
 * <p>The promise then is: below that size, no queued task is left without a worker that is idle or on its way. Two
 * submitters can count on the same idle worker, and that worker can time out meanwhile. So whoever adds a task or takes
 * away an idle worker compares the two numbers again afterwards; the last to do so sees the truth. A worker that is
 * still starting is not yet counted, so a race may start one thread too many, but never one too few.
 */
public class Placement implements IdleWait {
    final PoolState pool;

    /** Not the core itself, which is built later: its workers wait through this object. */
    final Supplier<PoolCore> core;

    private final IdleWait plainWait;
    private final SizeLimit growsTo;

    /** The workers that are waiting for a task, while that is being watched. */
    private final AtomicInteger idle = new AtomicInteger();

    public Placement(PoolState pool, IdleWait plainWait, Supplier<PoolCore> core, Growth growth) {
        this.pool = pool;
        this.plainWait = plainWait;
        this.core = core;
        this.growsTo = growth == Growth.THREADS_FIRST ? SizeLimit.MAXIMUM : SizeLimit.CORE;
    }

    /** Returns whether the pool took the task. */
    public boolean tryExecute(Runnable task) {
        if (!watchesIdleWorkers()) {
            return core.get().tryExecute(task);
        }
        if (mayGrow() && idle.get() <= workersWanted() && core.get().starter().addWorker(task, growsTo)) {
            return true;
        }
        boolean accepted = (coreTimesOut() && tryQueue(task)) || core.get().tryExecute(task);
        growIfShort();
        return accepted;
    }

    /** Offers the task to the queue alone. */
    final boolean tryQueue(Runnable task) {
        return pool.ctl().read().isRunning()
                && pool.queue().offer(task)
                && core.get().dispatcher().recheck(task);
    }

    /** To be called after anything else that may call for another worker: a task queued, a worker gone, new sizes. */
    public final void reconsider() {
        if (watchesIdleWorkers()) {
            growIfShort();
        }
    }

    /** To be called after queueing a task that was not offered to a new worker. Adds a core worker if one is due. */
    public final void taskQueued() {
        if (watchesIdleWorkers()) {
            growIfShort();
        } else {
            core.get().starter().prestartCoreThread();
        }
    }

    /** One worker is enough, however long the queue: it takes a task, comes here in turn, and starts the next. */
    private void growIfShort() {
        if (mayGrow() && idle.get() < workersWanted()) {
            core.get().starter().addSpareWorker(growsTo);
        }
    }

    /** Returns how many idle workers the queue has use for. */
    int workersWanted() {
        return pool.queue().size();
    }

    private boolean mayGrow() {
        return pool.ctl().workerCount()
                < growsTo.of(requireNonNull(pool.limits().get()));
    }

    private boolean watchesIdleWorkers() {
        return growsTo == SizeLimit.MAXIMUM || coreTimesOut();
    }

    private boolean coreTimesOut() {
        return requireNonNull(pool.limits().get()).coreTimesOut();
    }

    @Override
    public final Runnable take() throws InterruptedException {
        return growsTo == SizeLimit.MAXIMUM ? requireNonNull(waitCounted(false, 0)) : plainWait.take();
    }

    @Override
    public final @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        return watchesIdleWorkers() ? waitCounted(true, keepAliveNanos) : plainWait.poll(keepAliveNanos);
    }

    private @Nullable Runnable waitCounted(boolean timed, long keepAliveNanos) throws InterruptedException {
        Runnable task;
        idle.incrementAndGet();
        try {
            task = timed ? plainWait.poll(keepAliveNanos) : plainWait.take();
        } finally {
            idle.decrementAndGet();
        }
        // For a moment we had a task and still counted as idle, and a submitter may have relied on that. A worker
        // without a task either waits again or leaves, and the pool reconsiders once it has left.
        if (task != null) {
            growIfShort();
        }
        return task;
    }
}
