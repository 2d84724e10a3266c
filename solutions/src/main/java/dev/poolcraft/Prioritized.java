package dev.poolcraft;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.internal.priority.Priorities;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A task that goes ahead of others in a pool built with {@link ThreadPoolBuilder#priorities}. Other pools ignore it.
 * Implement it beside {@link Runnable} or {@link Callable}, or wrap a task with one of the methods here.
 */
public interface Prioritized {
    /** Returns the priority: higher goes first, and a task without one has zero. It must not change. */
    int priority();

    /** Returns a runnable that has the given priority and runs the task. */
    static Runnable runnable(int priority, Runnable task) {
        return new Priorities.OfRunnable(priority, requireNonNull(task, "task is null"));
    }

    /** Returns a callable that has the given priority and calls the task. */
    static <V extends @Nullable Object> Callable<V> callable(int priority, Callable<V> task) {
        return new Priorities.OfCallable<>(priority, requireNonNull(task, "task is null"));
    }
}
