package dev.poolcraft.shutdown;

import java.util.ArrayList;
import java.util.List;

/** Code that runs as a pool ends. */
public interface LifecycleHooks {
    /** Called by each {@code shutdown}, under the main lock, once the pool has stopped accepting tasks. */
    default void onShutdown() {}

    /** Called once, in TIDYING, under the main lock. The pool terminates even if this throws. */
    default void terminated() {}

    /** Returns an empty list that {@code shutdownNow} may fill. Its maker still has the tasks if that call throws. */
    default List<Runnable> newDrainList() {
        return new ArrayList<>();
    }
}
