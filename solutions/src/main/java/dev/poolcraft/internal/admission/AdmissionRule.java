package dev.poolcraft.internal.admission;

import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.shutdown.PoolCore;

/** Chooses between a new thread and the queue. A pool has one rule, chosen when it is built. */
public abstract sealed class AdmissionRule permits GrowthRule, InOrderRule, TimerRule {
    final PoolCore core;

    AdmissionRule(PoolCore core) {
        this.core = core;
    }

    /** Gives the task to a new worker or to the queue, and says whether it did. Never waits. */
    abstract boolean place(Runnable task);

    /** Returns whether, as things stand, this rule does just the same as {@code Dispatcher.execute}. */
    boolean isPlainDispatch() {
        return false;
    }

    /** To be called after anything else that may call for another worker: one has become busy or left, or new sizes. */
    public void reconsider() {}

    /** To be called after a task has gone straight into the queue, as a periodic one does after each run. */
    public void requeued() {
        reconsider();
        core.starter().addSpareWorker(SizeLimit.ONE);
    }

    /** Offers the task to the queue alone. */
    final boolean enqueue(Runnable task) {
        return !core.isShutdown()
                && core.getQueue().offer(task)
                && core.dispatcher().recheck(task);
    }

    final boolean isBelow(SizeLimit limit) {
        return core.state().ctl().workerCount() < limit.of(core.limits());
    }
}
