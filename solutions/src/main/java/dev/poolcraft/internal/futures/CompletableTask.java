package dev.poolcraft.internal.futures;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.Text;
import dev.poolcraft.internal.observation.Starvation;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CompletableFuture} that the pool owns. What is queued is an ordinary future of the pool's, which completes
 * this one however it ends, and which is cancelled with it.
 */
@SuppressWarnings("try") // A wait is a resource only so that it ends.
public final class CompletableTask<V extends @Nullable Object> extends CompletableFuture<V> {
    private final Starvation starvation;
    private final AsyncTask queued;

    private CompletableTask(Callable<V> task, PoolFutures pool) {
        this.starvation = pool.starvation();
        this.queued = new AsyncTask(task, pool);
    }

    /** Has the executor, which is the pool, run the task. */
    public static <V extends @Nullable Object> CompletableFuture<V> submit(
            Callable<V> task, PoolFutures pool, Executor executor) {
        CompletableTask<V> completable = new CompletableTask<>(task, pool);
        executor.execute(completable.queued);
        return completable;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        queued.cancel(mayInterruptIfRunning);
        return super.cancel(mayInterruptIfRunning);
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        try (Starvation.Wait unused = beginWait(true)) {
            return super.get();
        }
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try (Starvation.Wait unused = beginWait(timeout > 0)) {
            return super.get(timeout, unit);
        }
    }

    @Override
    public V join() {
        try (Starvation.Wait unused = beginWait(true)) {
            return super.join();
        }
    }

    private Starvation.Wait beginWait(boolean mayBlock) {
        return mayBlock && !isDone() ? starvation.waitFor(queued) : Starvation.NO_WAIT;
    }

    private final class AsyncTask extends PoolFuture.PrioritizedFuture<V> {
        // Only the thread that runs the task uses these, first in set or setException and then in done.
        private @Nullable V value;
        private @Nullable Throwable failure;

        AsyncTask(Callable<V> task, PoolFutures pool) {
            super(task, pool);
        }

        @Override
        public void run() {
            if (CompletableTask.this.isDone()) {
                drop(); // It was completed from outside, by a time-out for instance, so nobody wants the result.
            }
            super.run();
        }

        @Override
        protected void set(V result) {
            value = result;
            super.set(result);
        }

        @Override
        protected void setException(Throwable thrown) {
            failure = thrown;
            super.setException(thrown);
        }

        @Override
        protected void done() {
            Futures.retryOnOutOfMemory(this, AsyncTask::passOnOutcome);
        }

        private void passOnOutcome() {
            if (isCancelled()) {
                CompletableTask.super.cancel(false);
            } else if (failure != null) {
                // Wrapped, as by supplyAsync: a bare CancellationException would make the future look cancelled.
                completeExceptionally(
                        failure instanceof CompletionException
                                ? failure
                                : new CompletionException(Text.of(failure), failure));
            } else {
                complete(value);
            }
        }
    }
}
