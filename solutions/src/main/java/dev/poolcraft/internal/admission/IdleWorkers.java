package dev.poolcraft.internal.admission;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.Growth;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.fetch.IdleWait;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Counts the workers that are waiting for a task, in a pool whose rule needs to know. See {@link GrowthRule}. */
public final class IdleWorkers implements IdleWait {
    private final AtomicReference<PoolLimits> limits;
    private final IdleWait plainWait;
    private final boolean threadsFirst;
    private final AtomicInteger count = new AtomicInteger();

    public IdleWorkers(PoolState pool, IdleWait plainWait, Growth growth) {
        this.limits = pool.limits();
        this.plainWait = plainWait;
        this.threadsFirst = growth == Growth.THREADS_FIRST;
    }

    boolean areCounted() {
        return threadsFirst || requireNonNull(limits.get()).coreTimesOut();
    }

    int count() {
        return count.get();
    }

    /** Returns the size up to which a task that finds no idle worker gets a new one. */
    SizeLimit growthLimit() {
        return threadsFirst ? SizeLimit.MAXIMUM : SizeLimit.CORE;
    }

    @Override
    public Runnable take() throws InterruptedException {
        if (!threadsFirst) {
            return plainWait.take();
        }
        count.incrementAndGet();
        try {
            return plainWait.take();
        } finally {
            count.decrementAndGet();
        }
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        if (!areCounted()) {
            return plainWait.poll(keepAliveNanos);
        }
        count.incrementAndGet();
        try {
            return plainWait.poll(keepAliveNanos);
        } finally {
            count.decrementAndGet();
        }
    }
}
