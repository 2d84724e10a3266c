package dev.poolcraft.dispatch.internal;

import org.jspecify.annotations.Nullable;

/** Adds workers to a pool. {@link WorkerStarter} is the real one. */
public interface WorkerAdder {
    /**
     * Starts a worker, if the run state and the size limit allow it and a thread can be had.
     *
     * @param firstTask the task that it runs before it turns to the queue, if any
     * @return whether a worker started; if not, the first task is still the caller's
     */
    boolean addWorker(@Nullable Runnable firstTask, SizeLimit limit);

    /** Starts a worker that goes straight to the queue, and says whether it did. */
    default boolean addSpareWorker(SizeLimit limit) {
        return addWorker(null, limit);
    }
}
