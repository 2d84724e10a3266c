package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a scheduler's last idle worker for as long as any timer is queued. If it left at its keep-alive, another would
 * have to be started at once to watch those timers.
 */
public record TimerWait(PoolState pool, TimerQueue queue, IdleWait plainWait) implements IdleWait {
    @Override
    public Runnable take() throws InterruptedException {
        return plainWait.take();
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        Runnable task = plainWait.poll(keepAliveNanos);
        int mostWorkers = Math.max(1, requireNonNull(pool.limits().get()).core());
        return task == null && pool.ctl().workerCount() <= mostWorkers ? queue.takeIfNeeded() : task;
    }
}
