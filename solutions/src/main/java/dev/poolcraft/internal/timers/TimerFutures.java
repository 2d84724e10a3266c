package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.Failure;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.executor.internal.Text;
import dev.poolcraft.internal.futures.Decorator;
import dev.poolcraft.internal.futures.Droppable;
import dev.poolcraft.internal.futures.PoolFutures;
import dev.poolcraft.internal.observation.Starvation;
import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.queue.internal.PeriodicTask;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Makes a scheduler's futures. Each has the builder's decorator inside it, and reports its own failure. */
@SuppressWarnings("try") // A wait is a resource only so that it ends.
public final class TimerFutures {
    private final Timers timers;
    private final @Nullable Decorator decorator;
    private final boolean keepGoingAfterFailure;

    public TimerFutures(Timers timers, @Nullable Decorator decorator, boolean keepGoingAfterFailure) {
        this.timers = timers;
        this.decorator = decorator;
        this.keepGoingAfterFailure = keepGoingAfterFailure;
    }

    @SuppressWarnings("NullAway") // It does not see that the result may be null.
    public TimedTask<@Nullable Void> oneShot(Runnable command, long deadline) {
        return oneShot(RunnableCall.of(command, null), deadline);
    }

    public <V extends @Nullable Object> TimedTask<V> oneShot(Callable<V> callable, long deadline) {
        requireNonNull(callable, "task is null");
        return decorator == null
                ? new ScheduledTask<>(callable, deadline, timers)
                : decorator.decorate(callable, body -> new ScheduledTask<>(body, deadline, timers));
    }

    /** Returns the future for a task passed to {@code execute}. */
    public TimedTask<@Nullable Void> unobserved(Runnable task, long deadline) {
        return new UnobservedTask(task, deadline);
    }

    public PeriodicTask periodic(Runnable command, long firstDeadline, long periodNanos, Cadence cadence) {
        if (!keepGoingAfterFailure) {
            return new PeriodicTask(inContext(command), firstDeadline, periodNanos, cadence, timers);
        }
        KeepGoingBody body = new KeepGoingBody(command);
        PeriodicTask task = new PeriodicTask(body, firstDeadline, periodNanos, cadence, timers);
        body.future = task;
        return task;
    }

    /** Returns what the submitter knows a queued task as: its future, unless it was passed to {@code execute}. */
    public static Runnable asSubmitted(Runnable queued) {
        return queued instanceof UnobservedTask unobserved ? unobserved.task : queued;
    }

    /** Applies the builder's decorator, which is not to be confused with {@code decorateTask}. */
    private Runnable inContext(Runnable command) {
        requireNonNull(command, "task is null");
        return decorator == null ? command : decorator.decorate(command);
    }

    /** The body of a periodic task that goes on after a failure. */
    private final class KeepGoingBody implements Runnable {
        private final Runnable command;
        private final Runnable body;

        /** Set before the task is shared. */
        private @Nullable PeriodicTask future;

        KeepGoingBody(Runnable command) {
            this.command = command;
            this.body = inContext(command);
        }

        @Override
        public void run() {
            try {
                body.run();
            } catch (Throwable failure) {
                if (!requireNonNull(future).isCancelled()) {
                    timers.futures().failures().report(Failure.Kind.PERIODIC_CONTINUES, command, failure, future);
                }
            }
        }

        @Override
        public String toString() {
            return Text.of(command);
        }
    }

    /** The future of a task that runs once. It reaches its scheduler through its owner, which saves it a field. */
    private static final class ScheduledTask<V extends @Nullable Object> extends TimedTask<V> implements Droppable {
        ScheduledTask(Callable<V> task, long deadline, Timers owner) {
            super(task, deadline, owner);
        }

        private PoolFutures pool() {
            return ((Timers) owner()).futures();
        }

        @Override
        public void drop() {
            keepTaskName();
            cancel(false);
        }

        @Override
        protected void setException(Throwable failure) {
            super.setException(failure);
            if (!isCancelled()) { // A task that throws at its canceller's interrupt has not failed.
                pool().failures().report(Failure.Kind.IN_FUTURE, queuedAs(), failure, this);
            }
        }

        /** Once we are done, the decoration is not asked anything: it may be calling get to answer that very question. */
        private Starvation.Wait watchedWait() {
            return pool().starvation().waitFor(isDone() ? this : queuedAs());
        }

        @Override
        public V get() throws InterruptedException, ExecutionException {
            try (Starvation.Wait unused = watchedWait()) {
                return super.get();
            }
        }

        @Override
        public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            if (timeout <= 0) {
                return super.get(timeout, unit);
            }
            try (Starvation.Wait unused = watchedWait()) {
                return super.get(timeout, unit);
            }
        }
    }

    /** The future of a task passed to {@code execute}. Nobody holds it, so it passes on how it ends. */
    private final class UnobservedTask extends TimedTask<@Nullable Void> implements TaskWrapper {
        private final Runnable task;

        UnobservedTask(Runnable task, long deadline) {
            super(inContext(task), deadline, timers);
            this.task = task;
        }

        @Override
        public Runnable wrapped() {
            return task;
        }

        @Override
        protected void setException(Throwable failure) {
            super.setException(failure);
            timers.futures().failures().report(Failure.Kind.UNOBSERVED, task, failure, this);
        }

        @Override
        protected void done() {
            try {
                if (isCancelled()) {
                    Futures.cancelIfFuture(task); // Or invokeAll would wait for ever for a task that was dropped.
                } else {
                    timers.futures().reportIfFailedForeignFuture(task);
                }
            } finally {
                super.done();
            }
        }
    }
}
