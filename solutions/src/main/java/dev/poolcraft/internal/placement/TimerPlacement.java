package dev.poolcraft.internal.placement;

import dev.poolcraft.Growth;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.shutdown.PoolCore;
import java.util.function.Supplier;

/** A scheduler's placement. Its queue may hold any number of timers, but one idle worker can watch them all. */
public final class TimerPlacement extends Placement {

    public TimerPlacement(PoolState pool, IdleWait plainWait, Supplier<PoolCore> core) {
        super(pool, plainWait, core, Growth.QUEUE_FIRST);
    }

    @Override
    int workersWanted() {
        return pool.queue().isEmpty() ? 0 : 1;
    }
}
