package dev.poolcraft.dispatch.internal;

/** Takes a task back out of the queue. Layer 06 implements this. */
public interface TaskRemover {
    /** Removes the task and checks for termination. Returns false if the task had left the queue already. */
    boolean remove(Runnable task);
}
