package dev.poolcraft.internal.futures;

import dev.poolcraft.Failure;
import dev.poolcraft.Prioritized;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.internal.observation.Starvation;
import dev.poolcraft.internal.queues.PriorityTaskQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The future that a pool hands out. It reports its own failure, whichever thread runs it, and its {@code get} spins for
 * a moment, while that pays, before it waits in the plain way.
 */
@SuppressWarnings("try") // A wait is a resource only so that it ends.
public class PoolFuture<V extends @Nullable Object> extends TaskFuture<V> implements Droppable {
    private final PoolFutures pool;

    PoolFuture(Callable<V> task, PoolFutures pool) {
        super(task);
        this.pool = pool;
    }

    /** Returns a future for the callable, which may stand for a runnable. */
    public static <V extends @Nullable Object> PoolFuture<V> of(Callable<V> task, PoolFutures pool) {
        return pool.havePriorities() ? new PrioritizedFuture<>(task, pool) : new PoolFuture<>(task, pool);
    }

    /** Returns a future that its submitter will know only as {@code wrapper}, which a failure therefore names. */
    public static <V extends @Nullable Object> PoolFuture<V> inside(
            Runnable wrapper, Callable<V> task, PoolFutures pool) {
        return new WrappedFuture<>(wrapper, task, pool);
    }

    /** Returns what this future shares with the others of its pool. */
    public final PoolFutures pool() {
        return pool;
    }

    Runnable asSubmitted() {
        return this;
    }

    @Override
    protected void setException(Throwable failure) {
        super.setException(failure);
        if (!isCancelled()) { // A task that throws at its canceller's interrupt has not failed.
            pool.failures().report(Failure.Kind.IN_FUTURE, asSubmitted(), failure, this);
        }
    }

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        if (isDone()) {
            return false;
        }
        pool.cancellations().begin();
        try {
            return super.cancel(mayInterruptIfRunning);
        } finally {
            pool.cancellations().end();
        }
    }

    /** Not counted as a cancellation: a dropped future takes up no room, and each drop would otherwise cost a purge. */
    @Override
    public final void drop() {
        keepTaskName();
        super.cancel(false);
    }

    @Override
    public final V get() throws InterruptedException, ExecutionException {
        spin(Long.MAX_VALUE);
        try (Starvation.Wait unused = pool.starvation().waitFor(this)) {
            return super.get();
        }
    }

    @Override
    public final V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (timeout <= 0) {
            return super.get(timeout, unit);
        }
        spin(unit.toNanos(timeout));
        try (Starvation.Wait unused = pool.starvation().waitFor(this)) {
            return super.get(timeout, unit);
        }
    }

    private void spin(long limitNanos) {
        // An interrupted caller is owed its exception, not a result that came in while we spun.
        if (!isDone() && !Thread.currentThread().isInterrupted() && pool.spin().isWorthSpinning()) {
            pool.spin().<Future<?>>until(this, Future::isDone, limitNanos);
        }
    }

    /** A future with the priority of its task. */
    static class PrioritizedFuture<V extends @Nullable Object> extends PoolFuture<V> implements Prioritized {
        private final int priority;

        PrioritizedFuture(Callable<V> task, PoolFutures pool) {
            super(task, pool);
            this.priority = PriorityTaskQueue.priorityOf(RunnableCall.unwrap(task));
        }

        @Override
        public final int priority() {
            return priority;
        }
    }

    /** A subclass, so that a plain future does not pay for the field. */
    private static final class WrappedFuture<V extends @Nullable Object> extends PrioritizedFuture<V> {
        private final Runnable wrapper;

        WrappedFuture(Runnable wrapper, Callable<V> task, PoolFutures pool) {
            super(task, pool);
            this.wrapper = wrapper;
        }

        @Override
        Runnable asSubmitted() {
            return wrapper;
        }
    }
}
