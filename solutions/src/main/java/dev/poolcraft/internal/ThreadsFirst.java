package dev.poolcraft.internal;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds threads before it queues. The promise: below the maximum, no queued task is left without a worker that is idle
 * or on its way.
 *
 * <p>Two submitters can count on the same idle worker, and that worker can time out meanwhile. So whoever adds a task
 * or takes away an idle worker compares the two numbers again afterwards; the last to do so sees the truth. A worker
 * that is still starting is not yet counted, so a race may start one thread too many, but never one too few.
 */
public final class ThreadsFirst extends Placement implements IdleWait {
    /** The workers inside {@link #take} or {@link #poll}. */
    private final AtomicInteger idle = new AtomicInteger();

    public ThreadsFirst(PoolState pool, IdleWait plainWait, Supplier<PoolCore> core) {
        super(pool, plainWait, core);
    }

    @Override
    public IdleWait idleWait() {
        return this;
    }

    @Override
    public boolean tryExecute(Runnable task) {
        if (mayGrow() && unclaimedWorkers() <= 0 && core.get().starter().addWorker(task, SizeLimit.MAXIMUM)) {
            return true;
        }
        boolean accepted = super.tryExecute(task);
        reconsider();
        return accepted;
    }

    /** One worker is enough, however long the queue: it takes a task, comes here in turn, and starts the next. */
    @Override
    public void reconsider() {
        if (mayGrow() && unclaimedWorkers() < 0) {
            core.get().starter().addSpareWorker(SizeLimit.MAXIMUM);
        }
    }

    private boolean mayGrow() {
        return pool.ctl().workerCount() < pool.limits().get().maximum();
    }

    private int unclaimedWorkers() {
        return idle.get() - pool.queue().size();
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task;
        idle.incrementAndGet();
        try {
            task = plainWait.take();
        } finally {
            idle.decrementAndGet();
        }
        // For a moment we had a task and still counted as idle. A submitter may have relied on that.
        reconsider();
        return task;
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        Runnable task;
        idle.incrementAndGet();
        try {
            task = plainWait.poll(keepAliveNanos);
        } finally {
            idle.decrementAndGet();
        }
        // A worker without a task either waits again or leaves, and the pool reconsiders once it has left.
        if (task != null) {
            reconsider();
        }
        return task;
    }
}
