package dev.poolcraft.worker;

import org.jspecify.annotations.Nullable;

/** Where a worker gets its next task. Layer 05 implements this. */
public interface TaskSource {
    /** Waits for a task. Null tells the worker to leave, and means that its slot in the count has been given up. */
    @Nullable
    Runnable getTask();
}
