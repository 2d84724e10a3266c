package dev.poolcraft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.idle.SurplusExpiry;
import dev.poolcraft.internal.placement.InOrder;
import dev.poolcraft.internal.placement.Placement;
import dev.poolcraft.internal.priority.PriorityTaskQueue;
import dev.poolcraft.internal.wrapping.Ticket;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.tuned.SegmentQueue;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Describes a {@link ThreadPool}. The number of threads and the queue's bound must be stated; the rest is optional.
 *
 * <pre>{@code
 * ThreadPool pool = ThreadPool.builder().name("orders").threads(4, 32).queueCapacity(1_000).build();
 * }</pre>
 *
 * <p>A value that is wrong in itself is refused at once, with {@link IllegalArgumentException}. Settings that
 * contradict each other are refused by {@link #build}. A builder is for one thread at a time.
 */
public sealed class ThreadPoolBuilder permits SchedulerBuilder {
    // A pool's constructor reads these once, and keeps no reference to its builder.
    @Nullable
    String name;

    @Nullable
    PoolLimits sizes;

    long keepAliveNanos = MINUTES.toNanos(1);
    boolean coreTimesOut;

    @Nullable
    Integer queueCapacity;

    @Nullable
    BlockingQueue<Runnable> ownQueue;

    boolean priorities;
    Growth growth = Growth.QUEUE_FIRST;
    RejectionPolicy policy = new AbortPolicy();

    @Nullable
    ThreadFactory threadFactory;

    @Nullable
    UnaryOperator<Runnable> decorator;

    @Nullable
    FailureListener listener;

    boolean timing;
    boolean single;
    private boolean maximumMayBeOutOfReach;

    ThreadPoolBuilder() {}

    /** Describes the pool that the JDK's constructor would make of these arguments. */
    static ThreadPoolBuilder classic(
            int core, int maximum, long keepAliveTime, TimeUnit unit, BlockingQueue<Runnable> workQueue) {
        ThreadPoolBuilder builder =
                new ThreadPoolBuilder().threads(core, maximum).queue(workQueue);
        builder.keepAliveNanos = requireNonNull(unit, "unit is null").toNanos(keepAliveTime);
        builder.maximumMayBeOutOfReach = true;
        return builder;
    }

    /** Names the pool, in messages and metrics, and its default threads: {@code name-1}, {@code name-2} and so on. */
    public ThreadPoolBuilder name(String name) {
        if (requireNonNull(name, "name is null").isBlank()) {
            throw new IllegalArgumentException("name must not be blank, but is \"" + name + "\"");
        }
        this.name = name;
        return this;
    }

    /** Sets a fixed number of threads. They are started as tasks arrive. */
    public ThreadPoolBuilder threads(int count) {
        return threads(count, count);
    }

    /** Sets the threads to keep even when idle, and the most to start. */
    public ThreadPoolBuilder threads(int core, int maximum) {
        this.sizes = new PoolLimits(core, maximum, 0, false);
        return this;
    }

    /** Sets how long a thread that may leave stays idle first. The default is a minute. */
    public ThreadPoolBuilder keepAlive(Duration time) {
        this.keepAliveNanos = Durations.toNanos(time, "keepAlive");
        return this;
    }

    /** Lets core threads leave after the keep-alive too, so that an idle pool has no threads. */
    public ThreadPoolBuilder coreThreadsTimeOut() {
        this.coreTimesOut = true;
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
        this.priorities = true;
        return this;
    }

    /** Sets whether the pool queues a task or adds a thread first. */
    public ThreadPoolBuilder growth(Growth growth) {
        this.growth = requireNonNull(growth, "growth is null");
        return this;
    }

    /** Sets the fate of a task that the pool cannot take. The default, {@link AbortPolicy}, throws. */
    public ThreadPoolBuilder rejectionPolicy(RejectionPolicy handler) {
        this.policy = requireNonNull(handler, "handler is null");
        return this;
    }

    /** Sets what makes the threads. From Java 21 on, {@code Thread.ofVirtual().factory()} will do. */
    public ThreadPoolBuilder threadFactory(ThreadFactory threadFactory) {
        this.threadFactory = requireNonNull(threadFactory, "threadFactory is null");
        return this;
    }

    /**
     * Has each task wrapped, to carry context such as an MDC to the pool's thread. The function is called on the
     * submitting thread, and what it throws reaches the submitter. What it returns must run the task before it ends,
     * or the task counts as dropped. Hooks, policies, {@code remove} and {@code shutdownNow} see the task unwrapped.
     */
    public ThreadPoolBuilder decorator(UnaryOperator<Runnable> decorator) {
        this.decorator = requireNonNull(decorator, "decorator is null");
        return this;
    }

    /** Sets who hears of failures, in place of {@link FailureListener#logging}. */
    public ThreadPoolBuilder failureListener(FailureListener listener) {
        this.listener = requireNonNull(listener, "listener is null");
        return this;
    }

    /** Measures how long tasks wait and run, for {@link ThreadPool#stats} and {@link ThreadPool#dump}. */
    public ThreadPoolBuilder timing() {
        this.timing = true;
        return this;
    }

    /** Promises users that tasks never overlap or overtake, and so forbids resizing. */
    ThreadPoolBuilder single() {
        this.single = true;
        return this;
    }

    /**
     * Returns a new pool. It starts no thread until a task arrives.
     *
     * @throws IllegalStateException if a setting is missing or two contradict each other; the message says what to do
     */
    public ThreadPool build() {
        return new ThreadPool(this);
    }

    /** Checks the settings against each other, and returns the limits. */
    PoolLimits checkedLimits() {
        PoolLimits stated = sizes;
        if (stated == null) {
            throw new IllegalStateException("The number of threads is not stated. Call threads(count)");
        }
        refuseIf(
                coreTimesOut && keepAliveNanos == 0,
                "With a keep-alive of zero, core threads that time out would leave after every task",
                "Call keepAlive with a longer time");
        checkQueue(stated);
        return stated.withKeepAliveNanos(keepAliveNanos).withCoreTimesOut(coreTimesOut);
    }

    void checkQueue(PoolLimits stated) {
        refuseIf(
                queueCapacity == null && ownQueue == null,
                "The queue's bound is not stated",
                "Call queueCapacity(tasks), with Pools.UNBOUNDED to have none");
        refuseIf(
                queueCapacity != null && ownQueue != null,
                "A queue of your own has its own bound",
                "Call either queue or queueCapacity");
        if (!maximumMayBeOutOfReach && growth == Growth.QUEUE_FIRST && stated.maximum() > Math.max(1, stated.core())) {
            refuseIf(
                    room() == Pools.UNBOUNDED,
                    "An unbounded queue never fills, so the pool would never grow from " + stated.core() + " to "
                            + stated.maximum() + " threads",
                    "Call growth(Growth.THREADS_FIRST), or bound the queue");
        }
        refuseIf(
                priorities && (ownQueue != null || room() == 0),
                "Priorities need the pool's own queue, with room for tasks to wait",
                "Call queueCapacity with 1 or more, and not queue");
        refuseIf(
                priorities && policy instanceof DiscardOldestPolicy,
                "DiscardOldestPolicy drops the head of the queue, which with priorities is the most urgent task",
                "Choose another rejectionPolicy");
        refuseIf(
                ownQueue instanceof PriorityBlockingQueue && wrapsTasks(),
                "A decorator or timing wraps the tasks, which a PriorityBlockingQueue then cannot compare",
                "Call priorities() and queueCapacity in place of queue");
    }

    private int room() {
        return ownQueue != null ? ownQueue.remainingCapacity() : requireNonNull(queueCapacity);
    }

    static void refuseIf(boolean contradiction, String problem, String fix) {
        if (contradiction) {
            throw new IllegalStateException(problem + ". " + fix);
        }
    }

    /** Returns whether tasks are queued inside {@link Ticket}s. */
    boolean wrapsTasks() {
        return decorator != null || timing;
    }

    BlockingQueue<Runnable> newQueue() {
        if (ownQueue != null) {
            return ownQueue;
        }
        if (priorities) {
            return new PriorityTaskQueue(room());
        }
        return room() == 0 ? new HandoffQueue<>() : new SegmentQueue<>(room());
    }

    IdleWait newIdleWait(PoolState state) {
        boolean wakesLatestWaiter =
                state.queue() instanceof SegmentQueue || (ownQueue == null && state.queue() instanceof HandoffQueue);
        return wakesLatestWaiter ? IdleWait.on(state.queue()) : new SurplusExpiry(state.queue());
    }

    Placement newPlacement(PoolState state, IdleWait idleWait, Supplier<PoolCore> core) {
        return single ? new InOrder(state, idleWait, core) : new Placement(state, idleWait, core, growth);
    }
}
