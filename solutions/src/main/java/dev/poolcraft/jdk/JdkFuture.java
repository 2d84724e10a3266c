package dev.poolcraft.jdk;

import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.executor.internal.Text;
import dev.poolcraft.internal.futures.PoolFuture;
import dev.poolcraft.internal.futures.PoolFutures;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One of the pool's futures, as the {@link FutureTask} that hooks and handlers written for the JDK test for. The future
 * inside does all the work, and the pool looks through to it.
 */
class JdkFuture<V extends @Nullable Object> extends FutureTask<V> implements TaskWrapper {
    private static final Callable<Object> NEVER_CALLED = Object::new;

    private final RunnableFuture<V> future;

    /** An agent's wrapper around this very future, until it is run. The queue carries it to the worker. */
    private @Nullable Runnable agentsWrapper;

    @SuppressWarnings("unchecked")
    JdkFuture(Callable<V> task, PoolFutures pool) {
        super((Callable<V>) NEVER_CALLED);
        this.future = PoolFuture.inside(this, task, pool);
    }

    @SuppressWarnings("unchecked")
    private JdkFuture(RunnableFuture<V> future) {
        super((Callable<V>) NEVER_CALLED);
        this.future = future;
    }

    /** Returns what a pool's futures share, given any one of them. The pool's API shows nothing internal. */
    static PoolFutures sharedBy(RunnableFuture<?> sample) {
        return ((PoolFuture<?>) sample).pool();
    }

    /** Wraps the futures that the pool makes for {@code submitAsync} and {@code invokeAny}, and no other task. */
    static Runnable inPlaceOf(Runnable task) {
        return task instanceof TaskFuture<?> future && (task instanceof PoolFuture || task instanceof TaskWrapper)
                ? new JdkFuture<>(future)
                : task;
    }

    /**
     * Returns what to queue for a task that an agent may have wrapped. The pool could not end a future that is hidden in
     * a wrapper, so a future of ours is queued itself, and keeps the wrapper inside.
     */
    @SuppressWarnings("ReferenceEquality")
    static Runnable toQueue(@Nullable Runnable submitted, Runnable afterAgents) {
        if (submitted != afterAgents && submitted instanceof JdkFuture<?> ours) {
            ours.agentsWrapper = afterAgents;
            return ours;
        }
        return afterAgents;
    }

    @Override
    public final Runnable wrapped() {
        return TaskWrapper.innermost(future);
    }

    @Override
    public final void run() {
        Runnable wrapper = agentsWrapper;
        if (wrapper != null) {
            agentsWrapper = null;
            wrapper.run(); // It sets up its context, and calls this method again.
        } else {
            future.run();
            copyOutcome();
        }
    }

    @Override
    public final boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = future.cancel(mayInterruptIfRunning);
        copyOutcome();
        return cancelled;
    }

    @Override
    public final boolean isDone() {
        return copyOutcome();
    }

    @Override
    public final boolean isCancelled() {
        return future.isCancelled() && copyOutcome();
    }

    @Override
    public final V get() throws InterruptedException, ExecutionException {
        try {
            return future.get();
        } finally {
            copyOutcome();
        }
    }

    @Override
    public final V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return future.get(timeout, unit);
        } finally {
            copyOutcome();
        }
    }

    /**
     * Returns whether the future has ended, and if so ends the superclass in the same way. From Java 19 on, {@code state}
     * and {@code resultNow} read the superclass's fields, and code compiled for Java 17 cannot override them all.
     */
    private boolean copyOutcome() {
        if (super.isDone()) {
            return true;
        }
        if (!future.isDone()) {
            return false;
        }
        if (future.isCancelled()) {
            super.cancel(false);
            return true;
        }
        try {
            set(future.get());
        } catch (ExecutionException failed) {
            setException(failed.getCause());
        } catch (InterruptedException impossible) {
            throw new AssertionError("A future that has ended does not wait", impossible);
        }
        return true;
    }

    @Override
    public final String toString() {
        return Text.of(future);
    }

    /** The same, for one of a scheduler's futures. */
    static final class Scheduled<V extends @Nullable Object> extends JdkFuture<V>
            implements RunnableScheduledFuture<V> {
        final RunnableScheduledFuture<V> timer;

        Scheduled(RunnableScheduledFuture<V> timer) {
            super(timer);
            this.timer = timer;
        }

        /** Returns the future that the user was given for a timer, unless a subclass has decorated that further. */
        static Runnable standingFor(Runnable task) {
            return task instanceof TimedTask<?> timer && timer.queuedAs() instanceof Scheduled<?> ours ? ours : task;
        }

        @Override
        public boolean isPeriodic() {
            return timer.isPeriodic();
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return timer.getDelay(unit);
        }

        @Override
        public int compareTo(Delayed other) {
            return timer.compareTo(other instanceof Scheduled<?> scheduled ? scheduled.timer : other);
        }
    }
}
