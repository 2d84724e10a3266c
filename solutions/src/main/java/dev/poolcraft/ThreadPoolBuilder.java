package dev.poolcraft;

import static dev.poolcraft.PoolSettings.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.internal.queues.PriorityTaskQueue;
import dev.poolcraft.queue.HandoffQueue;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link ThreadPool}. The number of threads and the queue's bound must be stated; the rest is optional.
 *
 * <pre>{@code
 * ThreadPool pool = ThreadPool.builder().name("orders").threads(4, 32).queueCapacity(1_000).build();
 * }</pre>
 *
 * <p>Memory consistency: as for {@link PoolBuilder}.
 */
public final class ThreadPoolBuilder extends PoolBuilder<ThreadPoolBuilder> {
    private @Nullable Integer queueCapacity;
    private @Nullable BlockingQueue<Runnable> ownQueue;
    private boolean maximumMayBeOutOfReach;

    ThreadPoolBuilder() {}

    /** Describes the pool that the JDK's constructor would make of these arguments. */
    static ThreadPoolBuilder classic(
            int core, int maximum, long keepAliveTime, TimeUnit unit, BlockingQueue<Runnable> workQueue) {
        ThreadPoolBuilder builder =
                new ThreadPoolBuilder().threads(core, maximum).queue(workQueue);
        builder.settings.keepAliveNanos = requireNonNull(unit, "unit is null").toNanos(keepAliveTime);
        builder.maximumMayBeOutOfReach = true;
        return builder;
    }

    @Override
    public ThreadPoolBuilder threads(int count) {
        return threads(count, count);
    }

    /** Sets the threads to keep even when idle, and the most to start. */
    public ThreadPoolBuilder threads(int core, int maximum) {
        settings.sizes = new PoolLimits(core, maximum, 0, false);
        return this;
    }

    /** Sets how many tasks may wait: zero for a direct hand-off, or {@link Pools#UNBOUNDED} for no limit. */
    public ThreadPoolBuilder queueCapacity(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("queueCapacity must not be negative, but is " + capacity);
        }
        this.queueCapacity = capacity;
        return this;
    }

    /**
     * Has tasks wait in a queue of your own, in place of {@link #queueCapacity}. No two pools may share one. With a
     * {@link #decorator} or {@link #timing} it holds wrappers; {@link ThreadPool#getQueue} shows the tasks themselves.
     */
    public ThreadPoolBuilder queue(BlockingQueue<Runnable> workQueue) {
        this.ownQueue = requireNonNull(workQueue, "workQueue is null");
        return this;
    }

    /** Has queued tasks start by their {@link Prioritized priority}, and equal ones in order of arrival. */
    public ThreadPoolBuilder priorities() {
        settings.priorities = true;
        return this;
    }

    /** Sets whether the pool queues a task or adds a thread first. */
    public ThreadPoolBuilder growth(Growth growth) {
        settings.growth = requireNonNull(growth, "growth is null");
        return this;
    }

    /**
     * Drops a task that has been queued for this long: its future is cancelled, its room is free, and the drop is
     * reported, even while every thread is stuck. It implies {@link #timing}, and costs the same thread as {@link
     * #alertAfterRunning}.
     */
    public ThreadPoolBuilder maxQueueWait(Duration limit) {
        settings.maxQueueWaitNanos = Durations.toPositiveNanos(limit, "maxQueueWait");
        return timing();
    }

    @Override
    public ThreadPool build() {
        return new ThreadPool(this);
    }

    /** Checks the settings against each other, and chooses the queue. */
    QueuePlan plan() {
        check(settings.limits());
        boolean wakesLatestWaiter = ownQueue == null && !settings.priorities;
        return new TaskQueuePlan(
                ownQueue != null ? ownQueue : newQueue(), wakesLatestWaiter, settings.needsWrappers(), settings.single);
    }

    private BlockingQueue<Runnable> newQueue() {
        if (settings.priorities) {
            return new PriorityTaskQueue(room());
        }
        return room() == 0 ? new HandoffQueue<>() : new SegmentQueue<>(room());
    }

    private void check(PoolLimits stated) {
        refuseIf(
                queueCapacity == null && ownQueue == null,
                "The queue's bound is not stated",
                "Call queueCapacity(tasks), with Pools.UNBOUNDED to have none");
        refuseIf(
                queueCapacity != null && ownQueue != null,
                "A queue of your own has its own bound",
                "Call either queue or queueCapacity");
        if (!maximumMayBeOutOfReach
                && settings.growth == Growth.QUEUE_FIRST
                && stated.maximum() > Math.max(1, stated.core())) {
            refuseIf(
                    room() == Pools.UNBOUNDED,
                    "An unbounded queue never fills, so the pool would never grow from " + stated.core() + " to "
                            + stated.maximum() + " threads",
                    "Call growth(Growth.THREADS_FIRST), or bound the queue");
        }
        refuseIf(
                settings.priorities && (ownQueue != null || room() == 0),
                "Priorities need the pool's own queue, with room for tasks to wait",
                "Call queueCapacity with 1 or more, and not queue");
        String conflict = PoolSettings.conflictWithOrder(settings.policy, settings.single, settings.priorities);
        if (conflict != null) {
            throw new IllegalStateException(conflict);
        }
        refuseIf(
                ownQueue instanceof PriorityBlockingQueue && settings.needsWrappers(),
                "A decorator or timing wraps the tasks, which a PriorityBlockingQueue then cannot compare",
                "Call priorities() and queueCapacity in place of queue");
    }

    private int room() {
        return ownQueue != null ? ownQueue.remainingCapacity() : requireNonNull(queueCapacity);
    }
}
