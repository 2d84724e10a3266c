package dev.poolcraft.fetch;

import static java.util.Objects.requireNonNull;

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
     * Returns the calling worker's next task, which it gets only through {@code idle}: with {@code poll} for the
     * keep-alive time if it {@linkplain #mayTimeOut may time out}, and otherwise with {@code take}.
     *
     * <p>Before every wait it looks afresh at the control word and the limits. If the pool is {@linkplain #isOutOfWork
     * out of work} or this worker is {@linkplain #isSurplus surplus}, it takes exactly one from the count and returns
     * null. When several workers decide at once, just as many leave as are surplus.
     *
     * <p>An interrupt only means "look again". It restarts the keep-alive, so an earlier time-out no longer counts.
     */
    @Override
    public @Nullable Runnable getTask() {
        boolean timedOut = false;
        while (true) {
            Ctl.Snapshot now = ctl.read();
            PoolLimits sizes = requireNonNull(limits.get());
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

    /**
     * Returns whether a pool in the given state will never again have a task for a worker: it is at STOP or later, or
     * at SHUTDOWN with an empty queue.
     */
    boolean isOutOfWork(RunState state) {
        return state.isAtLeast(RunState.STOP) || (state == RunState.SHUTDOWN && queue.isEmpty());
    }

    /**
     * Returns whether an idle worker may leave after the keep-alive: the count is above the core size, or core workers
     * time out too.
     */
    boolean mayTimeOut(int workerCount, PoolLimits sizes) {
        return sizes.coreTimesOut() || workerCount > sizes.core();
    }

    /**
     * Returns whether the pool has one worker too many: it is above its maximum, or this worker may time out and has.
     * The last worker is never surplus while tasks are queued.
     *
     * @param workerCount includes the worker that asks
     * @param timedOut whether its last wait lasted the whole keep-alive
     */
    boolean isSurplus(int workerCount, PoolLimits sizes, boolean timedOut) {
        boolean unwanted = workerCount > sizes.maximum() || (timedOut && mayTimeOut(workerCount, sizes));
        return unwanted && (workerCount > 1 || queue.isEmpty());
    }
}
