package dev.poolcraft.internal.placement;

import dev.poolcraft.Growth;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.shutdown.PoolCore;
import java.util.function.Supplier;

/**
 * Keeps a single-thread pool's tasks in order. The dispatcher alone does not: between a worker's crash and its
 * replacement, it gives a new task a new worker, ahead of everything queued.
 */
public final class InOrder extends Placement {

    public InOrder(PoolState pool, IdleWait plainWait, Supplier<PoolCore> core) {
        super(pool, plainWait, core, Growth.QUEUE_FIRST);
    }

    @Override
    public boolean tryExecute(Runnable task) {
        boolean nothingToOvertake =
                pool.ctl().workerCount() == 0 && pool.queue().isEmpty();
        return (nothingToOvertake && core.get().starter().addWorker(task, SizeLimit.ONE)) || tryQueue(task);
    }
}
