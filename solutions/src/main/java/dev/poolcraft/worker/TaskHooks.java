package dev.poolcraft.worker;

import org.jspecify.annotations.Nullable;

/** Code that runs around each task, on the worker's thread and under its lock. A hook that throws ends the worker. */
public interface TaskHooks {
    /** Called before the task. If this throws, the task does not run and {@link #afterExecute} is not called. */
    default void beforeExecute(Worker worker, Runnable task) {}

    /** Called once after the task, with what it threw, or with null if it returned. */
    default void afterExecute(Worker worker, Runnable task, @Nullable Throwable failure) {}
}
