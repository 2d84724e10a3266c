package dev.poolcraft.internal.timers;

import dev.poolcraft.Failure;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.TaskRemover;
import dev.poolcraft.internal.placement.Placement;
import dev.poolcraft.internal.reporting.Failures;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.RunnableScheduledFuture;

/** Puts a scheduler's tasks into its queue, periodic ones again after each run, and takes cancelled ones out. */
public final class TimerDispatcher implements TimerOwner {
    private final PoolCore core;
    private final Placement placement;
    private final ShutdownPolicies policies;
    private final Failures failures;
    private final TaskRemover remover;
    private volatile boolean removeOnCancel = true;

    /** Creates a dispatcher that takes cancelled tasks out through {@code remover}. */
    public TimerDispatcher(
            PoolCore core, Placement placement, ShutdownPolicies policies, Failures failures, TaskRemover remover) {
        this.core = core;
        this.placement = placement;
        this.policies = policies;
        this.failures = failures;
        this.remover = remover;
    }

    public boolean removesOnCancel() {
        return removeOnCancel;
    }

    public void setRemoveOnCancel(boolean value) {
        removeOnCancel = value;
    }

    /** Never gives the task to a new worker, as a plain pool would: it would start before it is due. */
    public boolean enqueue(RunnableScheduledFuture<?> task) {
        if (core.isShutdown()) {
            return false;
        }
        core.getQueue().add(task);
        placement.taskQueued();
        return core.dispatcher().recheck(task);
    }

    @Override
    public boolean mayRun(TimedTask<?> task) {
        return policies.mayRun(task);
    }

    @Override
    public void abandon(TimedTask<?> task) {
        policies.end(task.queuedAs());
    }

    @Override
    public void requeue(TimedTask<?> task) {
        if (!mayRun(task)) {
            abandon(task);
            return;
        }
        core.getQueue().add(task.queuedAs());
        // A cancel or a shutdown that came while the task was out of the queue found nothing to remove.
        if (task.isCancelled()) {
            cancelled(task);
        } else if (!mayRun(task) && core.getQueue().remove(task.queuedAs())) {
            abandon(task);
            core.termination().tryTerminate();
        } else {
            placement.taskQueued();
            core.starter().addSpareWorker(SizeLimit.ONE);
        }
    }

    @Override
    public void cancelled(TimedTask<?> task) {
        if (removeOnCancel || core.isShutdown()) {
            remover.remove(task.queuedAs());
        }
    }

    @Override
    public void periodicTaskFailed(TimedTask<?> task, Throwable failure) {
        failures.report(Failure.Kind.PERIODIC_STOPPED, task.queuedAs(), failure);
    }
}
