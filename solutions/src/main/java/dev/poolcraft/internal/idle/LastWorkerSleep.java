package dev.poolcraft.internal.idle;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Lets a scheduler's last worker sleep until a task is due. It may not leave while any is queued, so waking it after
 * every keep-alive would be for nothing. In return, whoever empties the queue must wake it.
 */
public final class LastWorkerSleep implements IdleWait {

    /** Past the deadline, so that the sleep ends with the task in hand rather than just short of it. */
    private static final long MARGIN_NANOS = 1_000_000;

    private final AtomicInteger sleepers = new AtomicInteger();
    private final PoolState pool;
    private final IdleWait plainWait;

    public LastWorkerSleep(PoolState pool, IdleWait plainWait) {
        this.pool = pool;
        this.plainWait = plainWait;
    }

    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = plainWait.take();
        wakeIfQueueIsEmpty();
        return task;
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        Runnable task = plainWait.poll(keepAliveNanos);
        if (task == null && pool.ctl().workerCount() == 1) {
            task = sleepUntilDue();
        }
        wakeIfQueueIsEmpty();
        return task;
    }

    private @Nullable Runnable sleepUntilDue() throws InterruptedException {
        // We announce ourselves and then look at the queue; a canceller empties the queue and then looks for us.
        // One of the two is bound to see the other.
        sleepers.incrementAndGet();
        try {
            return pool.queue().peek() instanceof Delayed first
                    ? pool.queue().poll(TimedTask.clampDelay(first.getDelay(NANOSECONDS)) + MARGIN_NANOS, NANOSECONDS)
                    : null;
        } finally {
            sleepers.decrementAndGet();
        }
    }

    /** To be called after taking anything out of the queue. */
    public void wakeIfQueueIsEmpty() {
        if (sleepers.get() > 0 && pool.queue().isEmpty()) {
            pool.workers().interruptIdleWorkers();
        }
    }
}
