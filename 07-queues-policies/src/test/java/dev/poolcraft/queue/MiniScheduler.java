package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.executor.NamedThreadFactory;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.queue.internal.PeriodicTask;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;

/** The least that makes a scheduler: the pool of katas 01 to 06, unchanged, with a delay queue. */
final class MiniScheduler implements TimerOwner, AutoCloseable {
    private final PoolCore pool;

    @SuppressWarnings("unchecked") // Only timed tasks go in, and they are both Runnable and Delayed.
    MiniScheduler(int core, int maximum) {
        BlockingQueue<?> queue = new DelayHeapQueue<TimedTask<?>>();
        pool = new PoolCore(
                new PoolLimits(core, maximum, 0, false),
                (BlockingQueue<Runnable>) queue,
                new NamedThreadFactory("timer"),
                new AbortPolicy());
        // With the core workers there already, execute queues every task instead of starting one with it at once.
        pool.starter().prestartAllCoreThreads();
    }

    PoolCore pool() {
        return pool;
    }

    Future<?> after(long millis, Runnable body) {
        TimedTask<Void> task = new TimedTask<>(body, TimedTask.deadlineAfter(millis, MILLISECONDS), this);
        pool.execute(task);
        return task;
    }

    Future<?> every(long millis, Runnable body) {
        PeriodicTask task =
                new PeriodicTask(body, System.nanoTime(), MILLISECONDS.toNanos(millis), Cadence.FIXED_RATE, this);
        pool.execute(task);
        return task;
    }

    @Override
    public boolean mayRun(TimedTask<?> task) {
        return !task.isPeriodic() || !pool.isShutdown();
    }

    @Override
    public void abandon(TimedTask<?> task) {
        task.cancel(false);
    }

    @Override
    public void requeue(TimedTask<?> task) {
        if (!pool.tryExecute(task)) {
            abandon(task);
        }
    }

    @Override
    public void cancelled(TimedTask<?> task) {
        pool.remove(task);
    }

    @Override
    public void periodicTaskFailed(TimedTask<?> task, Throwable failure) {
        System.err.println("A periodic task has stopped: " + failure);
    }

    @Override
    public void close() {
        pool.close();
    }
}
