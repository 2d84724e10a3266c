package dev.poolcraft.dispatch.internal;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.worker.WorkerSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Everything that a pool's threads share. Layers 04 to 06 are rules for changing it.
 *
 * @param ctl the run state and the worker count
 * @param limits the sizes and the keep-alive, which may be replaced at any time
 * @param queue the tasks that wait for a worker
 * @param workers the workers, and the main lock
 */
public record PoolState(Ctl ctl, AtomicReference<PoolLimits> limits, BlockingQueue<Runnable> queue, WorkerSet workers) {
    /** Creates the state of a new pool: running, with no workers. */
    public PoolState(PoolLimits limits, BlockingQueue<Runnable> queue) {
        this(new Ctl(), new AtomicReference<>(limits), queue, new WorkerSet());
    }
}
