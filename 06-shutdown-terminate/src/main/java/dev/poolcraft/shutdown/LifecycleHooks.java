package dev.poolcraft.shutdown;

/** Code that runs as a pool ends. */
public interface LifecycleHooks {
    /** Called by each {@code shutdown}, under the main lock, once the pool has stopped accepting tasks. */
    default void onShutdown() {}

    /** Called once, in TIDYING, under the main lock. The pool terminates even if this throws. */
    default void terminated() {}
}
