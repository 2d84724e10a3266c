package dev.poolcraft.jdk;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows a task to the agents that have rewritten the JDK's scheduler to carry their context. This is such a scheduler,
 * but shut down, so it queues nothing. Each of its {@code schedule} methods runs the agents' code, passes the task to
 * {@code decorateTask}, and returns whatever that returns. So that is where we schedule the task for real.
 *
 * <p>{@link PoolcraftScheduler} cannot be its own gate, since its subclasses override {@code decorateTask}.
 */
final class AgentGate extends ScheduledThreadPoolExecutor {
    private static final AgentGate GATE = new AgentGate();

    /** Carries the second argument of {@link #pass} through the JDK's code to {@code decorateTask}. */
    private static final ThreadLocal<@Nullable Function<Object, ScheduledFuture<?>>> SCHEDULE = new ThreadLocal<>();

    private AgentGate() {
        super(0, (alreadyScheduled, gate) -> {});
        shutdown();
    }

    /**
     * Returns the future that {@code schedule} makes.
     *
     * @param call calls the JDK's method that the user has called, since an agent treats each in its own way
     * @param schedule schedules the task as the agents have left it, which may be inside a wrapper
     */
    @SuppressWarnings("unchecked") // An agent's wrapper is a Runnable or a Callable, as its task is.
    static <T, F extends ScheduledFuture<?>> F pass(
            Function<ScheduledExecutorService, F> call, Function<T, F> schedule) {
        SCHEDULE.set((Function<Object, ScheduledFuture<?>>) (Function<?, ?>) schedule);
        try {
            return call.apply(GATE);
        } finally {
            SCHEDULE.set(null);
        }
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Runnable task, RunnableScheduledFuture<V> unused) {
        return scheduleForReal(task);
    }

    @Override
    protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> task, RunnableScheduledFuture<V> unused) {
        return scheduleForReal(task);
    }

    @SuppressWarnings("unchecked")
    private static <V> RunnableScheduledFuture<V> scheduleForReal(Object task) {
        return (RunnableScheduledFuture<V>) requireNonNull(SCHEDULE.get()).apply(task);
    }
}
