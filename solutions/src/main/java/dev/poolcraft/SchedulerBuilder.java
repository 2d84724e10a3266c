package dev.poolcraft;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.idle.LastWorkerSleep;
import dev.poolcraft.internal.placement.Placement;
import dev.poolcraft.internal.placement.TimerPlacement;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.tuned.TimerWheel;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Describes a {@link ScheduledThreadPool}. Only the number of threads must be stated. A scheduler has its own unbounded
 * queue and never grows, so {@link #build} refuses the inherited settings for those.
 */
public final class SchedulerBuilder extends ThreadPoolBuilder {
    /** Matters only if the core size is zero or lowered. Not zero, so that a burst of tasks shares one thread. */
    private static final long CLASSIC_KEEP_ALIVE_NANOS = MILLISECONDS.toNanos(10);

    boolean keepGoingAfterFailure;
    boolean skipMissedRuns;
    boolean dropTimersAtShutdown;

    SchedulerBuilder() {}

    /** Describes the scheduler that the JDK's constructor would make. */
    static SchedulerBuilder classic(int corePoolSize) {
        SchedulerBuilder builder = new SchedulerBuilder().threads(corePoolSize);
        builder.keepAliveNanos = CLASSIC_KEEP_ALIVE_NANOS;
        return builder;
    }

    /** Lets a periodic task that throws run again. The failure is reported either way. */
    public SchedulerBuilder keepGoingAfterFailure() {
        this.keepGoingAfterFailure = true;
        return this;
    }

    /** Has a fixed-rate task that has fallen behind leave out the runs that it missed, rather than catch up. */
    public SchedulerBuilder skipMissedRuns() {
        this.skipMissedRuns = true;
        return this;
    }

    /** Has a shutdown drop the tasks that are not yet due, so that {@code close} does not wait for them. */
    public SchedulerBuilder dropTimersAtShutdown() {
        this.dropTimersAtShutdown = true;
        return this;
    }

    /** Sets the number of threads. With zero, the scheduler has one only while it has tasks. */
    @Override
    public SchedulerBuilder threads(int count) {
        super.threads(count, Integer.MAX_VALUE);
        return this;
    }

    @Override
    public SchedulerBuilder name(String name) {
        super.name(name);
        return this;
    }

    @Override
    public SchedulerBuilder keepAlive(Duration time) {
        super.keepAlive(time);
        return this;
    }

    @Override
    public SchedulerBuilder coreThreadsTimeOut() {
        super.coreThreadsTimeOut();
        return this;
    }

    @Override
    public SchedulerBuilder rejectionPolicy(RejectionPolicy handler) {
        super.rejectionPolicy(handler);
        return this;
    }

    @Override
    public SchedulerBuilder threadFactory(ThreadFactory threadFactory) {
        super.threadFactory(threadFactory);
        return this;
    }

    @Override
    public SchedulerBuilder decorator(UnaryOperator<Runnable> decorator) {
        super.decorator(decorator);
        return this;
    }

    @Override
    public SchedulerBuilder failureListener(FailureListener listener) {
        super.failureListener(listener);
        return this;
    }

    @Override
    public SchedulerBuilder timing() {
        super.timing();
        return this;
    }

    @Override
    SchedulerBuilder single() {
        super.single();
        return this;
    }

    @Override
    public ScheduledThreadPool build() {
        return new ScheduledThreadPool(this);
    }

    @Override
    void checkQueue(PoolLimits stated) {
        refuseIf(
                queueCapacity != null || ownQueue != null || priorities,
                "A scheduler has its own queue, unbounded and ordered by time",
                "Leave out queueCapacity, queue and priorities");
        refuseIf(
                growth != Growth.QUEUE_FIRST || stated.maximum() != Integer.MAX_VALUE,
                "A scheduler never grows",
                "Call threads(count), and leave out growth");
    }

    /** The timer queue needs the futures themselves, so the decorator goes inside them. */
    @Override
    boolean wrapsTasks() {
        return false;
    }

    @Override
    @SuppressWarnings("unchecked") // Adding any other Runnable fails with ClassCastException, as in the JDK.
    BlockingQueue<Runnable> newQueue() {
        return (BlockingQueue<Runnable>) (BlockingQueue<?>) new TimerWheel<RunnableScheduledFuture<?>>();
    }

    @Override
    IdleWait newIdleWait(PoolState state) {
        return new LastWorkerSleep(state, super.newIdleWait(state));
    }

    @Override
    Placement newPlacement(PoolState state, IdleWait idleWait, Supplier<PoolCore> core) {
        return new TimerPlacement(state, idleWait, core);
    }
}
