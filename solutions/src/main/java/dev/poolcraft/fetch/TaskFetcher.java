package dev.poolcraft.fetch;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.worker.TaskSource;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Gives a worker its next task, or tells it to leave. No worker is born core or extra: only the count decides. */
public final class TaskFetcher implements TaskSource {
    private final Ctl ctl;
    private final AtomicReference<PoolLimits> limits;
    private final BlockingQueue<Runnable> queue;
    private final IdleWait idle;

    /** Creates a fetcher whose workers wait in the given way. */
    public TaskFetcher(PoolState pool, IdleWait idle) {
        this.ctl = pool.ctl();
        this.limits = pool.limits();
        this.queue = pool.queue();
        this.idle = idle;
    }

    /**
     * Waits for a task: for the keep-alive time if this worker {@linkplain #mayTimeOut may time out}, otherwise without
     * limit. Returns null, having taken exactly one from the count, if the pool is {@linkplain #isOutOfWork out of
     * work} or this worker is {@linkplain #isSurplus surplus}. An interrupt only means "look again", and restarts the
     * keep-alive.
     */
    @Override
    public @Nullable Runnable getTask() {
        boolean timedOut = false;
        while (true) {
            Ctl.Snapshot now = ctl.read();
            PoolLimits sizes = limits.get();
            if (isOutOfWork(now.state())) {
                ctl.removeWorker();
                return null;
            }
            if (isSurplus(now.workerCount(), sizes, timedOut)) {
                // Two workers that time out together both see one too many. Only the winner may leave.
                if (ctl.tryRemoveWorker(now)) {
                    return null;
                }
                continue;
            }
            try {
                Runnable task = mayTimeOut(now.workerCount(), sizes) ? idle.poll(sizes.keepAliveNanos()) : idle.take();
                if (task != null) {
                    return task;
                }
                timedOut = true;
            } catch (InterruptedException lookAgain) {
                timedOut = false;
            }
        }
    }

    /** Returns whether the pool will never again have a task for a worker: it is stopped, or shut down and drained. */
    boolean isOutOfWork(RunState state) {
        return state.isAtLeast(RunState.STOP) || (state == RunState.SHUTDOWN && queue.isEmpty());
    }

    /** Returns whether an idle worker may leave after the keep-alive: above the core size, or if core workers may. */
    boolean mayTimeOut(int workerCount, PoolLimits sizes) {
        return sizes.coreTimesOut() || workerCount > sizes.core();
    }

    /**
     * Returns whether the pool has one worker too many: it is above its maximum, or this worker may time out and has.
     * The last worker is never surplus while tasks are queued.
     */
    boolean isSurplus(int workerCount, PoolLimits sizes, boolean timedOut) {
        boolean unwanted = workerCount > sizes.maximum() || (timedOut && mayTimeOut(workerCount, sizes));
        return unwanted && (workerCount > 1 || queue.isEmpty());
    }
}
