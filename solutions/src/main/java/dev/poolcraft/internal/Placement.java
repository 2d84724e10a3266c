package dev.poolcraft.internal;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.shutdown.PoolCore;
import java.util.function.Supplier;

/** Chooses between a new thread and the queue. This one leaves it to the dispatcher: core, queue, maximum. */
public class Placement {
    final PoolState pool;
    final IdleWait plainWait;

    /** Not the core itself, which is built later: it needs {@link #idleWait}. */
    final Supplier<PoolCore> core;

    public Placement(PoolState pool, IdleWait plainWait, Supplier<PoolCore> core) {
        this.pool = pool;
        this.plainWait = plainWait;
        this.core = core;
    }

    /** Returns the way in which the pool's workers must wait. */
    public IdleWait idleWait() {
        return plainWait;
    }

    /** Returns whether the pool took the task. */
    public boolean tryExecute(Runnable task) {
        return core.get().tryExecute(task);
    }

    /** Called after anything else that may call for another worker: a task queued, a worker gone, a new maximum. */
    public void reconsider() {}
}
