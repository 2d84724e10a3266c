package dev.poolcraft.shutdown;

import dev.poolcraft.dispatch.internal.StartFailureListener;
import dev.poolcraft.dispatch.internal.TaskRemover;
import dev.poolcraft.worker.TaskHooks;
import dev.poolcraft.worker.Worker;

/** The methods through which the layers tell their owner what is happening. Each has a default. */
public interface PoolHooks extends TaskHooks, LifecycleHooks, StartFailureListener {
    /** Keeps every default. */
    PoolHooks NONE = new PoolHooks() {};

    @Override
    default void workerStartFailed(Throwable cause) {}

    /** Called on a worker's thread before anything else. It must not throw, or the first task is lost. */
    default void workerStarted(Worker worker) {}

    /** Called on a worker's thread once it has left the pool and any replacement has been started. */
    default void workerExited() {}

    /** Called for a task that was dropped unstarted, after its future was cancelled. */
    default void discarded(Runnable task) {}

    /** Takes back a task that {@code execute} has just queued; by default, through the given remover. */
    default boolean takeBack(Runnable task, TaskRemover plainly) {
        return plainly.remove(task);
    }
}
