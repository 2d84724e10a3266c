package dev.poolcraft.internal.queues;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Delayed;

/**
 * What stands in the queue for a task that is decorated, timed or traced. It is equal only to itself, so of two
 * submissions of one task, the pool takes back the right one.
 */
public final class QueuedTask implements Runnable {
    private final Runnable task;
    private final Runnable body;
    private long submittedNanos;

    /** Whether the submitter is still waiting for room. That time is not spent in the queue. */
    private volatile boolean awaitingRoom;

    /** Creates a wrapper that runs {@code body}, which is the task or its decoration. */
    public QueuedTask(Runnable task, Runnable body, long submittedNanos) {
        this.task = task;
        this.body = body;
        this.submittedNanos = submittedNanos;
    }

    /** Returns the task as the user gave it, whether or not it was wrapped. */
    public static Runnable unwrap(Runnable queued) {
        return queued instanceof QueuedTask wrapper ? wrapper.task : queued;
    }

    /** Returns how long a wrapped task has waited since it was submitted, or a timer since it fell due. */
    public static long nanosWaited(Runnable queued, long now) {
        if (queued instanceof QueuedTask wrapper) {
            return wrapper.awaitingRoom ? 0 : Math.max(0, now - wrapper.submittedNanos);
        }
        return queued instanceof Delayed timer ? Math.max(0, -timer.getDelay(NANOSECONDS)) : 0;
    }

    /** Stops the clock of a wrapped task that is not yet shared. */
    public static void beginWaitForRoom(Runnable queued) {
        if (queued instanceof QueuedTask wrapper) {
            wrapper.awaitingRoom = true;
        }
    }

    /** Starts its clock again, from now. */
    public static void endWaitForRoom(Runnable queued) {
        if (queued instanceof QueuedTask wrapper) {
            wrapper.submittedNanos = System.nanoTime();
            wrapper.awaitingRoom = false;
        }
    }

    @Override
    public void run() {
        body.run();
    }
}
