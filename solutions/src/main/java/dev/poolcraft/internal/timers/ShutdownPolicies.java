package dev.poolcraft.internal.timers;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.RunnableScheduledFuture;

/** Decides which of a scheduler's tasks still run after a shutdown, and ends the others. */
public final class ShutdownPolicies {
    private final PoolCore core;
    private final Ctl ctl;
    private volatile boolean periodicTasksGoOn;
    private volatile boolean delayedTasksGoOn;

    public ShutdownPolicies(PoolCore core, boolean delayedTasksGoOn) {
        this.core = core;
        this.ctl = core.state().ctl();
        this.delayedTasksGoOn = delayedTasksGoOn;
    }

    public boolean periodicTasksGoOn() {
        return periodicTasksGoOn;
    }

    public void setPeriodicTasksGoOn(boolean value) {
        periodicTasksGoOn = value;
        apply();
    }

    public boolean delayedTasksGoOn() {
        return delayedTasksGoOn;
    }

    public void setDelayedTasksGoOn(boolean value) {
        delayedTasksGoOn = value;
        apply();
    }

    boolean mayRun(RunnableScheduledFuture<?> task) {
        RunState state = ctl.state();
        if (state != RunState.SHUTDOWN) {
            return state == RunState.RUNNING;
        }
        return task.isPeriodic() ? periodicTasksGoOn : delayedTasksGoOn || task.getDelay(NANOSECONDS) <= 0;
    }

    /** After a shutdown, clears the queue of what would only hold up termination. */
    public void apply() {
        if (ctl.state() != RunState.SHUTDOWN) {
            return;
        }
        for (Object queued : core.getQueue().toArray()) {
            RunnableScheduledFuture<?> task = (RunnableScheduledFuture<?>) queued;
            // Removed first, since a worker may get to it before us.
            if ((task.isCancelled() || !mayRun(task)) && core.getQueue().remove(task)) {
                end(task);
            }
        }
        core.termination().tryTerminate();
    }

    /** Ends a task that a shutdown keeps from running. For a periodic one, that is its normal end and not a drop. */
    void end(RunnableScheduledFuture<?> task) {
        if (task.isPeriodic() || task.isDone()) {
            task.cancel(false);
        } else {
            core.discard(task);
        }
    }
}
