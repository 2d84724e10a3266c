package dev.poolcraft.executor;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.executor.internal.Text;
import dev.poolcraft.testkit.Gap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on an executor and hands back their futures in the order in which they end.
 *
 * <p>Memory consistency: everything that a task did happens-before the {@code take} or {@code poll} that returns its
 * future.
 *
 * @param <V> the type of the tasks' results
 */
public class TaskCompletionService<V extends @Nullable Object> implements CompletionService<V> {
    private final Executor executor;
    private final BlockingQueue<Future<V>> ended;

    /** Creates a service that runs its tasks on the executor. */
    public TaskCompletionService(Executor executor) {
        this(executor, new LinkedBlockingQueue<>());
    }

    /** Creates a service that puts ended futures into the given queue, which must always have room. */
    public TaskCompletionService(Executor executor, BlockingQueue<Future<V>> completionQueue) {
        this.executor = requireNonNull(executor, "executor is null");
        this.ended = requireNonNull(completionQueue, "completionQueue is null");
    }

    @Override
    public Future<V> submit(Callable<V> task) {
        requireNonNull(task, "task is null");
        return start(executor instanceof BaseExecutorService base ? base.newTaskFor(task) : new TaskFuture<>(task));
    }

    @Override
    public Future<V> submit(Runnable task, V result) {
        requireNonNull(task, "task is null");
        return start(
                executor instanceof BaseExecutorService base
                        ? base.newTaskFor(task, result)
                        : new TaskFuture<>(task, result));
    }

    /** Has the executor run the future inside an {@link Envelope}, and returns the future. */
    private Future<V> start(RunnableFuture<V> future) {
        throw Gap.open("01.10");
    }

    /**
     * Called once the future's envelope has ended: it ran, or the executor dropped it by cancelling it, which leaves
     * the future inside pending. Either way the future must end up done (cancelled, if it never ran), and in the queue
     * of ended futures. The calling thread's interrupt flag may be set.
     */
    private void announce(Future<V> future) {
        throw Gap.open("01.10");
    }

    @Override
    public Future<V> take() throws InterruptedException {
        return ended.take();
    }

    @Override
    public @Nullable Future<V> poll() {
        return ended.poll();
    }

    @Override
    public @Nullable Future<V> poll(long timeout, TimeUnit unit) throws InterruptedException {
        return ended.poll(timeout, unit);
    }

    /** What the executor sees: a future around the user's, which may be of any class and so cannot announce itself. */
    final class Envelope extends TaskFuture<Boolean> implements TaskWrapper {
        private final RunnableFuture<V> contents;

        Envelope(RunnableFuture<V> contents) {
            super(contents, true);
            this.contents = contents;
        }

        @Override
        public Runnable wrapped() {
            return contents;
        }

        @Override
        public String toString() {
            return Text.of(contents);
        }

        /** Fails when the contents failed, so that a pool which looks at its tasks' outcomes sees it. */
        @Override
        protected void set(Boolean ran) {
            Throwable failure;
            try {
                failure = Futures.failureOf(contents);
            } catch (Throwable unreadable) {
                failure = unreadable; // The envelope must end all the same, or nobody would announce the contents.
            }
            if (failure == null) {
                super.set(ran);
            } else {
                setException(failure);
            }
        }

        @Override
        protected void done() {
            Futures.retryOnOutOfMemory(this, Envelope::announceContents);
        }

        private void announceContents() {
            announce(contents);
        }
    }
}
