package dev.poolcraft;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolcraft.ctl.PoolLimits;

/**
 * Describes a {@link ScheduledThreadPool}. Only the number of threads must be stated. A scheduler has its own unbounded
 * queue and never grows, so there are no settings for those.
 *
 * <p>Memory consistency: as for {@link PoolBuilder}.
 */
public final class SchedulerBuilder extends PoolBuilder<SchedulerBuilder> {
    /** Matters only if the core size is zero or lowered. Not zero, so that a burst of tasks shares one thread. */
    private static final long CLASSIC_KEEP_ALIVE_NANOS = MILLISECONDS.toNanos(10);

    boolean keepGoingAfterFailure;
    boolean skipMissedRuns;
    boolean dropTimersAtShutdown;

    SchedulerBuilder() {}

    /** Describes the scheduler that the JDK's constructor would make. */
    static SchedulerBuilder classic(int corePoolSize) {
        SchedulerBuilder builder = new SchedulerBuilder().threads(corePoolSize);
        builder.settings.keepAliveNanos = CLASSIC_KEEP_ALIVE_NANOS;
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
        settings.sizes = new PoolLimits(count, Integer.MAX_VALUE, 0, false);
        return this;
    }

    /** With no maximum, a worker that expires just as a task arrives could be replaced beside that task's new one. */
    @Override
    SchedulerBuilder single() {
        settings.sizes = new PoolLimits(1, 1, 0, false);
        return super.single();
    }

    @Override
    public ScheduledThreadPool build() {
        return new ScheduledThreadPool(this);
    }
}
