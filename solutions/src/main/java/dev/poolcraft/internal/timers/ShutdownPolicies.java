package dev.poolcraft.internal.timers;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.RunState;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Decides which of a scheduler's tasks still run after a shutdown, and ends the others. The two policies are asked for
 * each time, since a scheduler's subclass may override their getters.
 */
public record ShutdownPolicies(
        PoolCore core,
        Consumer<Runnable> discard,
        BooleanSupplier periodicTasksGoOn,
        BooleanSupplier delayedTasksGoOn) {

    boolean mayRun(RunnableScheduledFuture<?> task) {
        RunState state = core.state().ctl().state();
        if (state != RunState.SHUTDOWN) {
            return state == RunState.RUNNING;
        }
        return task.isPeriodic()
                ? periodicTasksGoOn.getAsBoolean()
                : delayedTasksGoOn.getAsBoolean() || task.getDelay(NANOSECONDS) <= 0;
    }

    /** After a shutdown, clears the queue of what would only hold up termination. */
    public void apply(TimerQueue queue) {
        if (core.state().ctl().state() == RunState.SHUTDOWN) {
            queue.removeEach(task -> task.isCancelled() || !mayRun(task), this::end);
        }
    }

    /** Ends a task that a shutdown keeps from running. For a periodic one, that is its normal end and not a drop. */
    void end(RunnableScheduledFuture<?> task) {
        if (task.isPeriodic() || task.isDone()) {
            task.cancel(false);
        } else {
            discard.accept(task);
        }
    }
}
