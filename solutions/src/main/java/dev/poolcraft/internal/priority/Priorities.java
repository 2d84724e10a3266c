package dev.poolcraft.internal.priority;

import dev.poolcraft.Prioritized;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.executor.internal.TaskWrapper;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The wrappers that give a task a priority, and carry it into the queue. */
public final class Priorities {
    private Priorities() {}

    /** Returns the priority of a task, or zero if it has none. */
    public static int of(Object task) {
        if (task instanceof TaskWrapper wrapper) {
            return of(wrapper.wrapped());
        }
        return task instanceof Prioritized prioritized ? prioritized.priority() : 0;
    }

    public record OfRunnable(int priority, Runnable task) implements Runnable, Prioritized {
        @Override
        public void run() {
            task.run();
        }
    }

    public record OfCallable<V extends @Nullable Object>(int priority, Callable<V> task)
            implements Callable<V>, Prioritized {
        @Override
        public V call() throws Exception {
            return task.call();
        }
    }

    /** A future with the priority of its task. */
    public static final class OfFuture<V extends @Nullable Object> extends TaskFuture<V> implements Prioritized {
        private final int priority;

        public OfFuture(Callable<V> task) {
            super(task);
            this.priority = of(task);
        }

        public OfFuture(Runnable task, V result) {
            super(task, result);
            this.priority = of(task);
        }

        @Override
        public int priority() {
            return priority;
        }
    }
}
