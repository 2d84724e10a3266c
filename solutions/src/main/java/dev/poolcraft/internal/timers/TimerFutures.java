package dev.poolcraft.internal.timers;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.Failure;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.internal.reporting.Failures;
import dev.poolcraft.internal.wrapping.Decorator;
import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.queue.internal.PeriodicTask;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Makes a scheduler's futures. Each has the builder's decorator inside it, and reports its own failure. */
public final class TimerFutures {
    private final TimerOwner owner;
    private final Failures failures;
    private final @Nullable Decorator decorator;
    private final boolean keepGoingAfterFailure;

    public TimerFutures(
            TimerOwner owner, Failures failures, @Nullable Decorator decorator, boolean keepGoingAfterFailure) {
        this.owner = owner;
        this.failures = failures;
        this.decorator = decorator;
        this.keepGoingAfterFailure = keepGoingAfterFailure;
    }

    public TimedTask<@Nullable Void> oneShot(Runnable command, long deadline) {
        return new OneShot<@Nullable Void>(inContext(command), deadline);
    }

    public <V extends @Nullable Object> TimedTask<V> oneShot(Callable<V> callable, long deadline) {
        requireNonNull(callable, "task is null");
        return new OneShot<>(decorator == null ? callable : decorator.decorate(callable), deadline);
    }

    /** Returns the future for a task passed to {@code execute}. */
    public TimedTask<@Nullable Void> carrier(Runnable task, long deadline) {
        return new Carrier(task, deadline);
    }

    public PeriodicTask periodic(Runnable command, long firstDeadline, long periodNanos, Cadence cadence) {
        Runnable body = keepGoingAfterFailure ? surviving(command) : inContext(command);
        return new PeriodicTask(body, firstDeadline, periodNanos, cadence, owner);
    }

    /** Returns what the submitter knows a queued task as: its future, unless it was passed to {@code execute}. */
    public static Runnable asSubmitted(Runnable queued) {
        return queued instanceof Carrier carrier ? carrier.task : queued;
    }

    /** Applies the builder's decorator, which is not to be confused with {@code decorateTask}. */
    private Runnable inContext(Runnable command) {
        requireNonNull(command, "task is null");
        return decorator == null ? command : decorator.decorate(command);
    }

    private Runnable surviving(Runnable command) {
        Runnable body = inContext(command);
        return () -> {
            try {
                body.run();
            } catch (Throwable failure) {
                failures.report(Failure.Kind.PERIODIC_CONTINUES, command, failure);
            }
        };
    }

    /** The future of a task that runs once. */
    private final class OneShot<V extends @Nullable Object> extends TimedTask<V> {
        OneShot(Callable<V> task, long deadline) {
            super(task, deadline, owner);
        }

        OneShot(Runnable task, long deadline) {
            super(task, deadline, owner);
        }

        @Override
        protected void setException(Throwable failure) {
            super.setException(failure);
            if (!isCancelled()) { // A task that throws at its canceller's interrupt has not failed.
                failures.report(Failure.Kind.IN_FUTURE, queuedAs(), failure);
            }
        }
    }

    /** The future of a task passed to {@code execute}. Nobody holds it, so it passes on how it ends. */
    private final class Carrier extends TimedTask<@Nullable Void> {
        private final Runnable task;

        Carrier(Runnable task, long deadline) {
            super(inContext(task), deadline, owner);
            this.task = task;
        }

        @Override
        protected void setException(Throwable failure) {
            super.setException(failure);
            failures.report(Failure.Kind.UNOBSERVED, task, failure);
        }

        @Override
        protected void done() {
            if (isCancelled()) {
                Futures.cancelIfFuture(task); // Or invokeAll would wait for ever for a task that was dropped.
            } else {
                failures.reportIfFailedFuture(task);
            }
            super.done();
        }
    }
}
