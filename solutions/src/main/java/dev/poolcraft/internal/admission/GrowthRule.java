package dev.poolcraft.internal.admission;

import dev.poolcraft.shutdown.PoolCore;

/**
 * A plain pool's rule. By default it is the dispatcher's, which never asks whether a worker is idle. Two settings need
 * to know:
 *
 * <ul>
 *   <li>Threads-first growth starts a thread, up to the maximum, unless one is idle.
 *   <li>If core threads time out, the same goes up to the core size. Otherwise each task of a trickle would replace a
 *       thread that has just expired, and the pool would never shrink.
 * </ul>
 *
 * <p>The promise then is: below that size, no queued task is left without a worker that is idle or on its way. Two
 * submitters can count on the same idle worker, and that worker can time out meanwhile. So whoever adds a task or takes
 * away an idle worker compares the two numbers again afterwards; the last to do so sees the truth. A worker that is
 * still starting is not yet counted, so a race may start one thread too many, but never one too few.
 */
public final class GrowthRule extends AdmissionRule {
    private final IdleWorkers idle;

    public GrowthRule(PoolCore core, IdleWorkers idle) {
        super(core);
        this.idle = idle;
    }

    @Override
    boolean isPlainDispatch() {
        return !idle.areCounted();
    }

    @Override
    boolean place(Runnable task) {
        if (isPlainDispatch()) {
            return core.tryExecute(task);
        }
        if (isBelow(idle.growthLimit())
                && idle.count() <= core.getQueue().size()
                && core.starter().addWorker(task, idle.growthLimit())) {
            return true;
        }
        boolean accepted = (core.limits().coreTimesOut() && enqueue(task)) || core.tryExecute(task);
        reconsider();
        return accepted;
    }

    /** One worker is enough, however long the queue: it takes a task, comes here in turn, and starts the next. */
    @Override
    public void reconsider() {
        if (idle.areCounted()
                && isBelow(idle.growthLimit())
                && idle.count() < core.getQueue().size()) {
            core.starter().addSpareWorker(idle.growthLimit());
        }
    }
}
