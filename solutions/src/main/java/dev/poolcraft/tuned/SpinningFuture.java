package dev.poolcraft.tuned;

import dev.poolcraft.executor.TaskFuture;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future whose {@code get} spins for a moment, while that pays, before it waits in the plain way. */
public final class SpinningFuture<V extends @Nullable Object> extends TaskFuture<V> {
    private final Patience patience;

    /** Creates a future that shares the given patience with its pool's other futures. */
    public SpinningFuture(Callable<V> callable, Patience patience) {
        super(callable);
        this.patience = patience;
    }

    /** Creates a future that shares the given patience with its pool's other futures. */
    public SpinningFuture(Runnable task, V result, Patience patience) {
        super(task, result);
        this.patience = patience;
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        spin(Long.MAX_VALUE);
        return super.get();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        spin(unit.toNanos(timeout));
        return super.get(timeout, unit);
    }

    private void spin(long limitNanos) {
        // An interrupted caller is owed its exception, not a result that came in while we spun.
        if (limitNanos > 0 && !isDone() && !Thread.currentThread().isInterrupted() && patience.isWorthSpinning()) {
            patience.<Future<?>>spin(this, Future::isDone, limitNanos);
        }
    }
}
