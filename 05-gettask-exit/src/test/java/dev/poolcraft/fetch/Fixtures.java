package dev.poolcraft.fetch;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.worker.WorkerSet;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

/** A pool's shared state at a chosen moment of its life, with no threads behind the count. */
final class Fixtures {
    static final Duration KEEP_ALIVE = Duration.ofMinutes(1);
    static final Runnable TASK = new Runnable() {
        @Override
        public void run() {}

        @Override
        public String toString() {
            return "the task";
        }
    };

    private Fixtures() {}

    static PoolLimits sizes(int core, int maximum) {
        return new PoolLimits(core, maximum, KEEP_ALIVE.toNanos(), false);
    }

    static PoolState pool(RunState state, int workerCount, PoolLimits limits, Runnable... queued) {
        return new PoolState(
                new Ctl(state, workerCount),
                new AtomicReference<>(limits),
                new LinkedBlockingQueue<>(List.of(queued)),
                new WorkerSet());
    }

    static TaskFetcher fetcherOf(PoolState pool) {
        return new TaskFetcher(pool, IdleWait.on(pool.queue()));
    }
}
