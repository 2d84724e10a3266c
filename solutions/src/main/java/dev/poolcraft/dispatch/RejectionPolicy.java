package dev.poolcraft.dispatch;

/**
 * Decides what happens to a task that the pool cannot take, because it is full, shut down or cannot start a thread.
 *
 * <p>Memory consistency: setting a policy happens-before its calls. Several submitters may be in it at once, and nothing
 * orders those calls.
 */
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

    /** Returns whether the submitter may run the task itself. A pool that promises order cannot have such a policy. */
    default boolean runsTaskOnCaller() {
        return false;
    }

    /** Returns whether the head of the queue may be dropped. With priorities, that is the most urgent task. */
    default boolean dropsHeadOfQueue() {
        return false;
    }
}
