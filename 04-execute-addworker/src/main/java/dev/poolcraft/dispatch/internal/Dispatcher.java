package dev.poolcraft.dispatch.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.testkit.Gap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;

/** Finds each submitted task a place: a new core worker, the queue, a new extra worker, or the rejection policy. */
public final class Dispatcher {
    /** A shutdown does not wake a submitter that waits for room, so it wakes this often to check the run state. */
    private static final long WAIT_SLICE_NANOS = MILLISECONDS.toNanos(20);

    private final Ctl ctl;
    private final AtomicReference<PoolLimits> limits;
    private final BlockingQueue<Runnable> queue;
    private final WorkerStarter starter;
    private final TaskRemover remover;
    private final RejectionPolicy policy;
    private final PoolView view;

    /** Creates a dispatcher. It passes {@code view} to the rejection policy along with each refused task. */
    public Dispatcher(
            PoolState pool, WorkerStarter starter, TaskRemover remover, RejectionPolicy policy, PoolView view) {
        this.ctl = pool.ctl();
        this.limits = pool.limits();
        this.queue = pool.queue();
        this.starter = starter;
        this.remover = remover;
        this.policy = policy;
        this.view = view;
    }

    /**
     * Has the pool take the task, or else hands the task and the view to the rejection policy: one or the other, never
     * both. Whatever the policy throws is passed on.
     *
     * @throws NullPointerException if the task is null
     */
    public void execute(Runnable task) {
        throw Gap.open("04.7");
    }

    /**
     * Tries three places in turn: a new worker, below the core size; the queue, while the pool is running, followed by
     * a {@link #recheck}; and a new worker below the maximum. A new worker gets the task as its first task. If one
     * place fails, even by a lost race, the next is tried, though a task that the recheck took back may be refused at
     * once. Never waits for room.
     *
     * @return whether the pool took the task
     * @throws NullPointerException if the task is null
     */
    public boolean tryExecute(Runnable task) {
        throw Gap.open("04.7");
    }

    /**
     * Looks again after a task was queued, because the pool may have changed since it was last looked at. If it is no
     * longer running, takes the task back through the {@link TaskRemover}. If it has no worker, {@linkplain
     * WorkerStarter#ensureWorker starts one}; and if that fails, takes the task back in the same way.
     *
     * <p>A task that cannot be taken back has reached a worker or {@code shutdownNow}, and so was accepted.
     *
     * @return true if the task stays accepted, false if it was taken back and must be refused
     */
    public boolean recheck(Runnable task) {
        throw Gap.open("04.6");
    }

    /**
     * Keeps trying to place the task until the deadline passes or the pool shuts down.
     *
     * @return whether the pool took the task
     */
    public boolean tryExecute(Runnable task, Deadline deadline) throws InterruptedException {
        return keepTrying(task, deadline, this::tryExecute);
    }

    /** As {@link #tryExecute(Runnable, Deadline)}, for a pool that has its own rule for each attempt. */
    public boolean keepTrying(Runnable task, Deadline deadline, Predicate<Runnable> attempt)
            throws InterruptedException {
        while (!attempt.test(task)) {
            if (!ctl.read().isRunning() || deadline.hasPassed()) {
                return false;
            }
            if (queue.offer(task, Math.min(deadline.nanosLeft(), WAIT_SLICE_NANOS), NANOSECONDS)) {
                return recheck(task);
            }
        }
        return true;
    }
}
