package dev.poolcraft.queue.internal;

/** What a timed task asks of the scheduler that it belongs to. */
public interface TimerOwner {

    /** Returns whether the task may start now. After a shutdown, some may not. */
    boolean mayRun(TimedTask<?> task);

    /** Ends a task that left the queue but may not start. */
    void abandon(TimedTask<?> task);

    /** Queues a periodic task again. Its deadline must be set first, as the queue sorts by it. */
    void requeue(TimedTask<?> task);

    /** Hears that a task was cancelled, and so need not stay queued. */
    void cancelled(TimedTask<?> task);

    /** Hears that a periodic task threw, and will not run again. */
    void periodicTaskFailed(TimedTask<?> task, Throwable failure);
}
