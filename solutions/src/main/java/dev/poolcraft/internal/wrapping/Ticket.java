package dev.poolcraft.internal.wrapping;

/**
 * What stands in the queue for a task that is decorated or timed. It is equal only to itself, so of two submissions of
 * one task, the pool takes back the right one.
 */
public final class Ticket implements Runnable {
    private final Runnable task;
    private final Runnable body;
    private final long issuedNanos;

    /** Creates a ticket that runs {@code body}, which is the task or its decoration. */
    public Ticket(Runnable task, Runnable body, long issuedNanos) {
        this.task = task;
        this.body = body;
        this.issuedNanos = issuedNanos;
    }

    /** Returns the task as the user gave it, whether or not it was queued in a ticket. */
    public static Runnable taskOf(Runnable queued) {
        return queued instanceof Ticket ticket ? ticket.task : queued;
    }

    /** Returns when the task was submitted, if the pool times its tasks. */
    public long issuedNanos() {
        return issuedNanos;
    }

    @Override
    public void run() {
        body.run();
    }
}
