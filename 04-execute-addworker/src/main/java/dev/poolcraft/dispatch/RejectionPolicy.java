package dev.poolcraft.dispatch;

/** Decides the fate of a task that the pool cannot take: it is full, shut down, or unable to start a thread. */
@FunctionalInterface
public interface RejectionPolicy {
    /**
     * Called on the submitting thread, with no lock held. Whatever this throws reaches the submitter. A policy that
     * drops a task should use {@link PoolView#discard}, or whoever holds the task's future waits forever.
     *
     * @param task the task that was refused
     * @param pool the pool that refused it
     */
    void rejectedExecution(Runnable task, PoolView pool);
}
