package dev.poolcraft;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.internal.observation.FailureLog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to be done once a pool has ended. Each action runs once, and is then let go. */
final class TerminationActions {
    /** Null once they have been run. */
    @GuardedBy("this")
    private @Nullable List<Runnable> waiting = new ArrayList<>();

    /** Keeps the action for {@link #runAll}, or runs it now if that has been called. */
    void add(Runnable action) {
        synchronized (this) {
            if (waiting != null) {
                waiting.add(action);
                return;
            }
        }
        run(action);
    }

    /** To be called once. */
    void runAll() {
        List<Runnable> actions;
        synchronized (this) {
            actions = requireNonNull(waiting);
            waiting = null;
        }
        for (int i = 0; i < actions.size(); i++) { // Not an iterator, for which the heap may have no room.
            run(actions.get(i));
        }
    }

    private static void run(Runnable action) {
        try {
            action.run();
        } catch (Throwable failure) {
            FailureLog.error("A termination action threw", failure);
        }
    }
}
