package dev.poolcraft.internal.admission;

import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.shutdown.PoolCore;

/** A scheduler's rule. It always queues: as a new worker's first task, a timer would start before it is due. */
public final class TimerRule extends AdmissionRule {
    private final IdleWorkers idle;

    public TimerRule(PoolCore core, IdleWorkers idle) {
        super(core);
        this.idle = idle;
    }

    @Override
    boolean place(Runnable task) {
        if (!idle.areCounted()) {
            if (!core.isShutdown()) {
                growToCoreSize();
            }
            return enqueue(task);
        }
        // If there is no worker, the recheck starts one. It is not idle yet, but it will be,
        // so we need not add a second.
        boolean startsFirstWorker = isBelow(SizeLimit.ONE);
        boolean accepted = enqueue(task);
        if (!startsFirstWorker
                || core.getQueue().size() > 1
                || core.state().workers().activeCount() > 0) {
            reconsider();
        }
        return accepted;
    }

    @Override
    public void requeued() {
        if (!idle.areCounted()) {
            growToCoreSize();
        }
        super.requeued();
    }

    private void growToCoreSize() {
        if (isBelow(SizeLimit.CORE)) {
            core.starter().prestartCoreThread();
        }
    }

    /** While core threads time out, they are added only as needed: one idle worker can watch any number of timers. */
    @Override
    public void reconsider() {
        if (idle.areCounted()
                && idle.count() == 0
                && isBelow(SizeLimit.CORE)
                && !core.getQueue().isEmpty()) {
            core.starter().addSpareWorker(SizeLimit.CORE);
        }
    }
}
