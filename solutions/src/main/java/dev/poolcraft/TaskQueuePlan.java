package dev.poolcraft;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.admission.AdmissionRule;
import dev.poolcraft.internal.admission.GrowthRule;
import dev.poolcraft.internal.admission.IdleWorkers;
import dev.poolcraft.internal.admission.InOrderRule;
import dev.poolcraft.internal.admission.SurplusExpiry;
import dev.poolcraft.internal.queues.PriorityTaskQueue;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * A plain pool's plan.
 *
 * @param wakesLatestWaiter whether the queue does so, which lets surplus workers expire by themselves
 * @param inOrder whether no task may overtake another
 */
record TaskQueuePlan(BlockingQueue<Runnable> queue, boolean wakesLatestWaiter, boolean wrapsTasks, boolean inOrder)
        implements QueuePlan {
    @Override
    public boolean holdsForeignFutures() {
        return true;
    }

    @Override
    public @Nullable Runnable oldest() {
        return queue instanceof PriorityTaskQueue byPriority ? byPriority.oldest() : queue.peek();
    }

    @Override
    public boolean mayPollFirst() {
        return wakesLatestWaiter;
    }

    @Override
    public IdleWait idleWait(PoolState pool) {
        return wakesLatestWaiter ? IdleWait.on(queue) : new SurplusExpiry(queue);
    }

    @Override
    public AdmissionRule rule(PoolCore core, IdleWorkers idle) {
        return inOrder ? new InOrderRule(core) : new GrowthRule(core, idle);
    }

    @Override
    public boolean isDue(Runnable queued) {
        return true;
    }

    @Override
    public Runnable asRefused(Runnable queued) {
        return QueuedTask.unwrap(queued);
    }

    @Override
    public Runnable asDropped(Runnable queued) {
        return QueuedTask.unwrap(queued);
    }
}
