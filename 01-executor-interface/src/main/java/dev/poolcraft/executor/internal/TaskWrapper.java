package dev.poolcraft.executor.internal;

/** A task that stands for another, which a pool may want to ask for its priority. */
public interface TaskWrapper {
    /** Returns the task inside. */
    Runnable wrapped();
}
