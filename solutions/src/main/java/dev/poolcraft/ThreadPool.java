package dev.poolcraft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.BaseExecutorService;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.internal.futures.CompletableTask;
import dev.poolcraft.internal.futures.PoolFuture;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.queue.ResizableQueue;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on a bounded set of reusable threads.
 *
 * <p>A task goes to a new thread while the pool is below its core size, then to the queue, then to a new thread while
 * the pool is below its maximum, and last to the {@link RejectionPolicy}. Threads above the core size leave once they
 * have been idle for the keep-alive time.
 *
 * <p>The constructors and most methods are those of the JDK's {@code ThreadPoolExecutor}. The {@link #builder} gives
 * more: a faster queue, threads-first growth, priorities, a decorator, timing and alerts.
 *
 * <p>Memory consistency: what a thread did before it submitted a task happens-before that task. The task
 * happens-before a {@code get} that yields its outcome, and every task happens-before {@link #terminated} and an {@link
 * #awaitTermination} that returns true. Nothing orders one task with another.
 */
public class ThreadPool extends BaseExecutorService implements PoolView, AutoCloseable {
    final PoolParts parts;

    /** Creates a pool with default threads that throws when it must refuse a task. */
    public ThreadPool(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, new AbortPolicy());
    }

    /** Creates a pool that throws when it must refuse a task. */
    public ThreadPool(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, new AbortPolicy());
    }

    /** Creates a pool with default threads. */
    public ThreadPool(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            RejectionPolicy handler) {
        this(ThreadPoolBuilder.classic(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue)
                .rejectionPolicy(handler));
    }

    /**
     * Creates a pool. It starts no thread until a task arrives.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param maximumPoolSize the most threads to start
     * @param keepAliveTime how long a thread above the core size stays idle before it leaves
     * @param unit the unit of the keep-alive time
     * @param workQueue where tasks wait for a thread
     * @param threadFactory makes the threads
     * @param handler decides the fate of a task that the pool cannot take
     * @throws IllegalArgumentException if the core size or keep-alive is negative, or the maximum is below 1 or below
     *     the core size
     */
    public ThreadPool(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory,
            RejectionPolicy handler) {
        this(ThreadPoolBuilder.classic(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue)
                .threadFactory(threadFactory)
                .rejectionPolicy(handler));
    }

    /**
     * Creates the pool that the builder describes, for a subclass that overrides the hooks.
     *
     * @throws IllegalStateException as {@link ThreadPoolBuilder#build} does
     */
    protected ThreadPool(ThreadPoolBuilder builder) {
        this(builder.settings, builder.plan());
    }

    @SuppressWarnings("this-escape") // Nothing calls back before the first task.
    ThreadPool(PoolSettings settings, QueuePlan plan) {
        this.parts = new PoolParts(settings, plan, this, new Overrides(), getClass() != ThreadPool.class);
    }

    private ThreadPool(PoolParts parts) {
        this.parts = parts;
    }

    /**
     * Starts describing a pool.
     *
     * @param none always empty. With no parameter at all, Java would make the scheduler's {@code builder()} return a
     *     subclass of this builder, with settings that a scheduler cannot have.
     */
    public static ThreadPoolBuilder builder(Void... none) {
        return new ThreadPoolBuilder();
    }

    /** Returns a second handle on this pool. The workers keep only this one alive, so the other can be collected. */
    final ThreadPool shuttingDownWhenUnreachable() {
        ThreadPool handle = new ThreadPool(parts);
        onTermination(Unreachable.CLEANER.register(handle, this::shutdown)::clean);
        return handle;
    }

    /** Starts its thread only once a pool needs it. */
    private static final class Unreachable {
        static final Cleaner CLEANER = Cleaner.create();
    }

    /**
     * Runs the task on one of the pool's threads, or hands it to the rejection policy.
     *
     * @throws RejectedExecutionException if the policy chooses to
     */
    @Override
    public void execute(Runnable task) {
        try {
            parts.admission.execute(parts.wrap(task));
        } finally {
            Reference.reachabilityFence(this); // Or a pool that nothing else refers to could shut down in mid-call.
        }
    }

    @Override
    public boolean tryExecute(Runnable task) {
        try {
            return parts.admission.tryExecute(parts.wrap(task));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        try {
            return parts.admission.tryExecute(parts.wrap(task), Deadline.after(timeout, unit));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /**
     * Runs the task, and returns a {@link CompletableFuture} that the pool owns. Unlike one from {@code supplyAsync}, it
     * is cancelled if the task is dropped or the pool stopped, its failure is reported, and {@code cancel(true)}
     * interrupts the task.
     *
     * @throws RejectedExecutionException if the policy chooses to
     */
    public <T extends @Nullable Object> CompletableFuture<T> submitAsync(Callable<T> task) {
        return CompletableTask.submit(requireNonNull(task, "task is null"), parts.futures, this);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        List<Future<T>> futures = super.invokeAll(tasks, timeout, unit);
        if (futures.stream().anyMatch(Future::isCancelled)) {
            // A subclass's futures do not count their own cancels.
            parts.futures.cancellations().begin();
            parts.futures.cancellations().end();
        }
        return futures;
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return PoolFuture.of(callable, parts.futures);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return PoolFuture.of(RunnableCall.of(runnable, value), parts.futures);
    }

    @Override
    public void discard(Runnable task) {
        parts.discard(task);
    }

    @Override
    public RejectedExecutionException refusal(Runnable task) {
        return parts.core.refusal(task, parts.lastStartFailure);
    }

    /** Takes a task out of the queue so that it does not run, and says whether it was there. */
    public boolean remove(Runnable task) {
        boolean removed = parts.core.remove(task);
        parts.recovery.afterRemoval();
        return removed;
    }

    /** Frees the room in the queue that cancelled futures take up. */
    public void purge() {
        try {
            parts.core.purge();
        } finally {
            parts.recovery.afterRemoval();
        }
    }

    /** Stops accepting tasks. Those accepted earlier still run; this does not wait for them. */
    @Override
    public void shutdown() {
        parts.safeShutdown.shutdown();
    }

    /**
     * Stops accepting tasks, interrupts those that are running, and returns those that were queued. The futures among
     * them are now the caller's to run or cancel. If this method throws, they are dropped instead.
     */
    @Override
    public List<Runnable> shutdownNow() {
        return parts.safeShutdown.shutdownNow();
    }

    /**
     * Ends the pool within the given time, of which each of the two waits of {@link #stop(Duration, Duration)} gets
     * half.
     */
    public StopReport stop(Duration limit) {
        Duration half = Duration.ofNanos(Durations.toNanos(limit, "limit") / 2);
        return stop(half, half);
    }

    /**
     * Ends the pool in stages: shuts down and waits for the accepted tasks; then interrupts those that are running,
     * cancels those that are queued, and waits again. Threads that are still stuck after that are logged, with their
     * stacks. An interrupt skips the waits, and leaves the flag set.
     *
     * @param drain how long the accepted tasks get
     * @param afterInterrupt how long the interrupted ones get
     */
    public StopReport stop(Duration drain, Duration afterInterrupt) {
        return new StagedStop(this, parts, this::removeTasksNotDueWithin).stop(drain, afterInterrupt);
    }

    /** Takes out of the queue the tasks that it would be pointless to wait that long for, and hands each one on. */
    void removeTasksNotDueWithin(long nanos, Consumer<Runnable> then) {}

    /**
     * Has the action run just after {@link #terminated}, before {@link #awaitTermination} returns; or at once, if that
     * moment has passed. It must not wait for the pool. What it throws is logged.
     */
    public void onTermination(Runnable action) {
        parts.terminationActions.add(requireNonNull(action, "action is null"));
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        parts.recovery.tryNow();
        return parts.core.awaitTermination(timeout, unit);
    }

    /**
     * Shuts down and waits for termination. If interrupted meanwhile, it interrupts the running tasks, cancels the
     * queued ones, goes on waiting, and returns with the interrupt flag set. Called by one of the pool's own tasks or
     * hooks, it only shuts down: the pool cannot terminate until that call has returned.
     */
    @Override
    public void close() {
        if (isTerminated()) {
            return;
        }
        // Through the public methods, for the sake of a subclass that overrides them.
        shutdown();
        if (parts.safeShutdown.holdsUpTermination() || parts.activities.isWorkerThread()) {
            return;
        }
        beforeWaitingToClose();
        try {
            awaitTermination(Long.MAX_VALUE, NANOSECONDS);
        } catch (InterruptedException hurry) {
            Thread.currentThread().interrupt();
            for (Runnable unstarted : shutdownNow()) {
                discard(unstarted);
            }
            parts.failures.flush(); // The pool may have terminated before the last of those was dropped.
        }
        parts.core.termination().close(parts::discard);
    }

    void beforeWaitingToClose() {}

    @Override
    public boolean isShutdown() {
        return parts.core.isShutdown();
    }

    /** Returns whether the pool is shut down but has yet to terminate. */
    public boolean isTerminating() {
        RunState state = parts.core.state().ctl().state();
        return state != RunState.RUNNING && state != RunState.TERMINATED;
    }

    @Override
    public boolean isTerminated() {
        return parts.core.isTerminated();
    }

    /** Starts an idle thread if the pool is below its core size, and says whether it did. */
    public boolean prestartCoreThread() {
        return parts.core.starter().prestartCoreThread();
    }

    /** Starts idle threads up to the core size, and returns how many it started. */
    public int prestartAllCoreThreads() {
        return parts.core.starter().prestartAllCoreThreads();
    }

    /** Changes the core size and the maximum in one step, so their order does not matter. */
    public void resize(int corePoolSize, int maximumPoolSize) {
        changeSizes(limits -> limits.withSizes(corePoolSize, maximumPoolSize));
    }

    private void changeSizes(UnaryOperator<PoolLimits> change) {
        if (parts.single) {
            throw new UnsupportedOperationException(getName()
                    + " promises one task at a time, so it cannot be resized. Use Pools.fixed or Pools.scheduled");
        }
        parts.core.resizer().changeLimits(change);
        parts.rule.reconsider();
    }

    /**
     * Changes the queue's bound. Lowering it drops nothing: the queue takes no task until it is below the new bound.
     *
     * @throws IllegalArgumentException if the capacity is below 1
     * @throws UnsupportedOperationException if the queue is not a {@link ResizableQueue}
     */
    public void setQueueCapacity(int capacity) {
        if (!(parts.queue instanceof ResizableQueue<?> queue)) {
            throw new UnsupportedOperationException("The queue of " + getName() + " cannot be resized. Build the pool"
                    + " with a queueCapacity of 1 or more, or give it a ResizableQueue");
        }
        queue.setCapacity(capacity);
    }

    /** Sets the number of threads to keep even when idle: at least 0, at most the maximum. */
    public void setCorePoolSize(int corePoolSize) {
        changeSizes(limits -> limits.withSizes(corePoolSize, limits.maximum()));
    }

    /** Returns the number of threads to keep even when idle. */
    public int getCorePoolSize() {
        return parts.core.limits().core();
    }

    /** Sets the most threads to have: at least 1 and at least the core size. Any above it leave after their task. */
    public void setMaximumPoolSize(int maximumPoolSize) {
        changeSizes(limits -> limits.withSizes(limits.core(), maximumPoolSize));
    }

    /** Returns the most threads to have. */
    public int getMaximumPoolSize() {
        return parts.core.limits().maximum();
    }

    /** Sets how long a thread that may leave stays idle first. It must be above zero if core threads time out. */
    public void setKeepAliveTime(long time, TimeUnit unit) {
        parts.core.resizer().changeLimits(limits -> limits.withKeepAliveNanos(unit.toNanos(time)));
    }

    /** Returns how long a thread that may leave stays idle first. */
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(parts.core.limits().keepAliveNanos(), NANOSECONDS);
    }

    /**
     * Sets whether the keep-alive applies to all threads, so that an idle pool has none. While it does, a task goes to
     * an idle thread rather than a new one, even below the core size.
     */
    public void allowCoreThreadTimeOut(boolean value) {
        parts.core.resizer().changeLimits(limits -> limits.withCoreTimesOut(value));
    }

    /** Returns whether the keep-alive applies to all threads. */
    public boolean allowsCoreThreadTimeOut() {
        return parts.core.limits().coreTimesOut();
    }

    /** Sets the factory for threads started from now on. */
    public void setThreadFactory(ThreadFactory threadFactory) {
        parts.threadFactory = requireNonNull(threadFactory, "threadFactory is null");
    }

    /** Returns the thread factory. The pool asks this method each time it needs a thread. */
    public ThreadFactory getThreadFactory() {
        return parts.threadFactory;
    }

    /**
     * Sets the policy for tasks that the pool cannot take.
     *
     * @throws IllegalArgumentException if the policy would break the order that this pool promises
     */
    public void setRejectedExecutionHandler(RejectionPolicy handler) {
        requireNonNull(handler, "handler is null");
        String conflict = PoolSettings.conflictWithOrder(handler, parts.single, parts.priorities);
        if (conflict != null) {
            throw new IllegalArgumentException(getName() + ": " + conflict);
        }
        parts.policy = handler;
    }

    /** Returns the policy for tasks that the pool cannot take. */
    public RejectionPolicy getRejectedExecutionHandler() {
        return parts.policy;
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return parts.core.getQueue();
    }

    /** Sets who hears of failures, in place of {@link FailureListener#logging}. */
    public void setFailureListener(FailureListener listener) {
        parts.failures.setListener(requireNonNull(listener, "listener is null"));
    }

    /** Has the listener hear of each task from now on. */
    public void addTaskListener(TaskListener listener) {
        parts.activities.listeners().add(requireNonNull(listener, "listener is null"));
    }

    /** Returns the name that the builder was given, or else {@code poolcraft-} and a number. */
    public String getName() {
        return parts.name;
    }

    /** Returns whether the pool was built with {@link PoolBuilder#timing}. */
    public boolean isTiming() {
        return parts.timing;
    }

    /** Returns the pool's figures. This holds up no task, though with timing it looks at the queue's oldest. */
    public PoolStats stats() {
        PoolLimits limits = parts.core.limits();
        long oldestQueuedNanos = parts.activities.oldestQueuedNanos();
        return new PoolStats(
                limits.core(),
                limits.maximum(),
                getPoolSize(),
                getActiveCount(),
                getLargestPoolSize(),
                parts.queue.size(),
                parts.queue.remainingCapacity(),
                getCompletedTaskCount(),
                parts.failures.failed(),
                parts.rejected.sum(),
                parts.failures.dropped(),
                parts.failures.threadStartFailures(),
                parts.activities.queueWait(oldestQueuedNanos),
                parts.activities.runTime(),
                Duration.ofNanos(oldestQueuedNanos));
    }

    /** Returns each thread's task and stack. Taking stacks is slow, so this is for diagnosis, not for polling. */
    public PoolDump dump() {
        return new PoolDump(parts.core.toString(), parts.activities.dump());
    }

    /** Returns the number of threads in the pool. */
    public int getPoolSize() {
        // The last workers may still be on their way out of the set.
        return parts.core.state().ctl().state().isAtLeast(RunState.TIDYING)
                ? 0
                : parts.core.state().workers().size();
    }

    /** Returns about how many threads are running a task. */
    public int getActiveCount() {
        return parts.core.state().workers().activeCount();
    }

    /** Returns the most threads that the pool has had at once. */
    public int getLargestPoolSize() {
        return parts.core.state().workers().largestSize();
    }

    /** Returns about how many tasks have run, are running or are queued. */
    public long getTaskCount() {
        return getCompletedTaskCount()
                + getActiveCount()
                + parts.core.getQueue().size();
    }

    /** Returns how many tasks the pool's threads have run, whether or not they threw. It never decreases. */
    public long getCompletedTaskCount() {
        return parts.core.state().workers().completedTasks();
    }

    /** Called on the given thread just before it runs the task. If this throws, the task is discarded. */
    protected void beforeExecute(Thread thread, Runnable task) {}

    /**
     * Called on the thread that ran the task, just after it.
     *
     * @param failure what the task threw, or null; a future keeps its task's failure to itself, and so gives null
     */
    protected void afterExecute(Runnable task, @Nullable Throwable failure) {}

    /** Called once, when the pool has shut down and its last thread has left. */
    protected void terminated() {}

    @Override
    public String toString() {
        return parts.core.toString();
    }

    private final class Overrides implements PoolParts.Overridable {
        @Override
        public ThreadFactory getThreadFactory() {
            return ThreadPool.this.getThreadFactory();
        }

        @Override
        public void beforeExecute(Thread thread, Runnable task) {
            ThreadPool.this.beforeExecute(thread, task);
        }

        @Override
        public void afterExecute(Runnable task, @Nullable Throwable failure) {
            ThreadPool.this.afterExecute(task, failure);
        }

        @Override
        public void terminated() {
            ThreadPool.this.terminated();
        }

        @Override
        public boolean remove(Runnable task) {
            return ThreadPool.this.remove(task);
        }
    }
}
