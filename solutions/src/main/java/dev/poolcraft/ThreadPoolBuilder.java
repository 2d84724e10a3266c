package dev.poolcraft;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.queue.LinkedQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Describes a {@link ThreadPool}. */
public final class ThreadPoolBuilder {
    private int core;
    private int maximum;
    private int capacity;
    private @Nullable ThreadFactory threads;
    private RejectionPolicy policy = new AbortPolicy();

    ThreadPoolBuilder() {}

    /** Sets a fixed number of threads. */
    public ThreadPoolBuilder threads(int count) {
        return threads(count, count);
    }

    /** Sets the threads to keep even when idle, and the most to start. */
    public ThreadPoolBuilder threads(int core, int maximum) {
        this.core = core;
        this.maximum = maximum;
        return this;
    }

    /** Sets how many tasks may wait. */
    public ThreadPoolBuilder queueCapacity(int capacity) {
        this.capacity = capacity;
        return this;
    }

    /** Sets what makes the threads. */
    public ThreadPoolBuilder threadFactory(ThreadFactory threads) {
        this.threads = threads;
        return this;
    }

    /** Sets the fate of a task that the pool cannot take. */
    public ThreadPoolBuilder rejectionPolicy(RejectionPolicy policy) {
        this.policy = policy;
        return this;
    }

    /** Returns a new pool. */
    public ThreadPool build() {
        PoolLimits limits = new PoolLimits(core, maximum, TimeUnit.MINUTES.toNanos(1), false);
        return new ThreadPool(limits, newQueue(capacity), threads, policy, state -> IdleWait.on(state.queue()));
    }

    private static BlockingQueue<Runnable> newQueue(int capacity) {
        return capacity == 0 ? new HandoffQueue<>() : new LinkedQueue<>(capacity);
    }
}
