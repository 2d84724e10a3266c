package dev.poolcraft.internal.admission;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.shutdown.PoolCore;
import java.util.function.Consumer;

/**
 * The one way into a pool. Each task is offered by the pool's {@link AdmissionRule}, then gets a {@link SecondChance},
 * and only then is refused.
 *
 * @param core hands the tasks that it refuses to {@link #refused}
 */
public record Admission(
        PoolCore core, AdmissionRule rule, SecondChance secondChance, Recovery recovery, Consumer<Runnable> policy) {

    /** Has the pool take the task, or else hands it to the rejection policy. */
    public void execute(Runnable task) {
        try {
            if (rule.isPlainDispatch()) {
                core.execute(task);
            } else if (!rule.place(task)) {
                refused(task);
            }
        } catch (OutOfMemoryError full) {
            recovery.afterError();
            throw full;
        }
    }

    /** Deals with a task for which the rule found no place. */
    public void refused(Runnable task) {
        if (!secondChance.place(task)) {
            policy.accept(task);
        }
    }

    /** Returns whether the pool took the task. */
    public boolean tryExecute(Runnable task) {
        try {
            return rule.place(task) || secondChance.place(task);
        } catch (OutOfMemoryError full) {
            recovery.afterError();
            throw full;
        }
    }

    /** Returns whether the pool took the task before the deadline or a shutdown. */
    public boolean tryExecute(Runnable task, Deadline deadline) throws InterruptedException {
        QueuedTask.beginWaitForRoom(task);
        boolean accepted = core.dispatcher().keepTrying(task, deadline, this::tryExecute);
        QueuedTask.endWaitForRoom(task);
        rule.reconsider();
        return accepted;
    }
}
