package dev.poolcraft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.executor.BaseExecutorService;
import dev.poolcraft.executor.NamedThreadFactory;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.placement.Placement;
import dev.poolcraft.internal.placement.Rescue;
import dev.poolcraft.internal.priority.Priorities;
import dev.poolcraft.internal.reporting.Activities;
import dev.poolcraft.internal.reporting.Failures;
import dev.poolcraft.internal.wrapping.Decorator;
import dev.poolcraft.internal.wrapping.Ticket;
import dev.poolcraft.internal.wrapping.TicketQueueView;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.queue.ResizableQueue;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.shutdown.QueueCleaner;
import dev.poolcraft.tuned.Patience;
import dev.poolcraft.tuned.SpinningFuture;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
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
 * more: a faster queue, threads-first growth, priorities, a decorator and timing.
 */
public class ThreadPool extends BaseExecutorService implements PoolView, AutoCloseable {
    private static final AtomicLong UNNAMED_POOLS = new AtomicLong();

    final PoolCore core;
    final Failures failures;
    final IdleWait idleWait;
    final Placement placement;
    final @Nullable Decorator taskDecorator;

    private final String name;
    private final boolean single;
    private final boolean timing;
    private final boolean priorities;
    private final boolean wrapsTasks;

    /** A subclass may make futures of any class. */
    private final boolean subclassed = getClass() != ThreadPool.class;

    private final BlockingQueue<Runnable> visibleQueue;
    private final QueueCleaner visibleCleaner;
    private final Rescue rescue;
    private final Activities activities;
    private final HookAdapter hooks;
    private final LongAdder rejected = new LongAdder();
    private final Patience patience = new Patience();

    private volatile ThreadFactory threadFactory;
    private volatile RejectionPolicy policy;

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
    @SuppressWarnings("this-escape") // Nothing calls back before the first task.
    protected ThreadPool(ThreadPoolBuilder settings) {
        ThreadPoolBuilder.refuseIf(
                settings instanceof SchedulerBuilder && !(this instanceof ScheduledExecutorService),
                "A SchedulerBuilder describes a scheduler",
                "Extend ScheduledThreadPool, or pass ThreadPool.builder()");
        PoolState state = new PoolState(settings.checkedLimits(), settings.newQueue());
        this.name = settings.name != null ? settings.name : "poolcraft-" + UNNAMED_POOLS.incrementAndGet();
        this.single = settings.single;
        this.timing = settings.timing;
        this.priorities = settings.priorities;
        this.wrapsTasks = settings.wrapsTasks();
        this.policy = settings.policy;
        this.threadFactory = settings.threadFactory != null ? settings.threadFactory : new NamedThreadFactory(name);
        this.taskDecorator = settings.decorator != null ? new Decorator(settings.decorator, this::discard) : null;
        this.failures = new Failures(name, settings.listener != null ? settings.listener : FailureListener.logging());
        this.activities = new Activities(timing);
        this.visibleQueue = wrapsTasks ? new TicketQueueView(state.queue(), this::toQueue) : state.queue();
        this.idleWait = settings.newIdleWait(state);
        this.placement = settings.newPlacement(state, idleWait, this::core);
        this.rescue = new Rescue(
                state,
                () -> core().starter().addSpareWorker(SizeLimit.ONE),
                new NamedThreadFactory(name + "-rescue", /* daemon= */ true));
        this.hooks = new HookAdapter(this, activities, failures, placement, rescue);
        this.core = new PoolCore(
                name,
                state,
                worker -> getThreadFactory().newThread(worker),
                (queued, view) -> reject(Ticket.taskOf(queued)),
                placement,
                hooks);
        this.visibleCleaner = new QueueCleaner(visibleQueue, core.termination());
    }

    /** Starts describing a pool. */
    public static ThreadPoolBuilder builder() {
        return new ThreadPoolBuilder();
    }

    private PoolCore core() {
        return core;
    }

    /**
     * Runs the task on one of the pool's threads, or hands it to the rejection policy.
     *
     * @throws RejectedExecutionException if the policy chooses to
     */
    @Override
    public void execute(Runnable task) {
        if (!placement.tryExecute(toQueue(task))) {
            reject(task);
        }
    }

    @Override
    public boolean tryExecute(Runnable task) {
        return placement.tryExecute(toQueue(task));
    }

    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        Runnable queued = toQueue(task);
        boolean accepted = placement.tryExecute(queued) || core.tryExecute(queued, timeout, unit);
        placement.reconsider();
        return accepted;
    }

    /** Returns what stands for the task inside the pool: by default, the task itself. */
    private Runnable toQueue(Runnable task) {
        requireNonNull(task, "task is null");
        if (!wrapsTasks) {
            return task;
        }
        return new Ticket(
                task, taskDecorator == null ? task : taskDecorator.decorate(task), timing ? System.nanoTime() : 0);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return priorities ? new Priorities.OfFuture<>(callable) : new SpinningFuture<>(callable, patience);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return priorities
                ? new Priorities.OfFuture<>(runnable, value)
                : new SpinningFuture<>(runnable, value, patience);
    }

    @Override
    public void discard(Runnable task) {
        core.discard(task);
    }

    @Override
    public RejectedExecutionException refusal(Runnable task) {
        return core.refusal(task, hooks.lastStartFailure());
    }

    final void reject(Runnable task) {
        rejected.increment();
        RejectionPolicy current = policy;
        current.rejectedExecution(task, this);
        if (current instanceof CallerRunsPolicy) {
            reportFailureInside(task);
        }
    }

    /** Reports a future that has just run and failed. It keeps that to itself, and nobody may ever ask. */
    void reportFailureInside(Runnable task) {
        // Testing for a class is far cheaper than testing for an interface, and this is done for every task.
        if (task instanceof TaskFuture || subclassed) {
            failures.reportIfFailedFuture(task);
        }
    }

    /** Returns what the submitter knows a queued task as. */
    Runnable asSubmitted(Runnable queued) {
        return Ticket.taskOf(queued);
    }

    /** Takes a task out of the queue so that it does not run, and says whether it was there. */
    public boolean remove(Runnable task) {
        return visibleCleaner.remove(task);
    }

    /** Frees the room in the queue that cancelled futures take up. */
    public void purge() {
        visibleCleaner.purge();
    }

    /** Stops accepting tasks. Those accepted earlier still run; this does not wait for them. */
    @Override
    public void shutdown() {
        core.shutdown();
        rescue.tryNow();
    }

    /**
     * Stops accepting tasks, interrupts those that are running, and returns those that were queued. The futures among
     * them are now the caller's to run or cancel.
     */
    @Override
    public List<Runnable> shutdownNow() {
        hooks.beforeShutdownNow();
        List<Runnable> unstarted = core.shutdownNow();
        unstarted.replaceAll(Ticket::taskOf);
        return unstarted;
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
        return StagedStop.stop(this, drain, afterInterrupt);
    }

    /** Takes out of the queue the tasks that it would be pointless to wait that long for. */
    List<Runnable> removeTasksNotDueWithin(long nanos) {
        return List.of();
    }

    /**
     * Has the action run just after {@link #terminated}, before {@link #awaitTermination} returns; or at once, if that
     * moment has passed. It must not wait for the pool. What it throws is logged.
     */
    public void onTermination(Runnable action) {
        hooks.onTermination(requireNonNull(action, "action is null"));
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        rescue.tryNow();
        return core.awaitTermination(timeout, unit);
    }

    /**
     * Shuts down and waits for termination. If interrupted meanwhile, it interrupts the running tasks, cancels the
     * queued ones, goes on waiting, and returns with the interrupt flag set.
     */
    @Override
    public void close() {
        if (!isTerminated()) {
            shutdown(); // For the sake of a subclass that overrides it.
            core.close();
        }
    }

    @Override
    public boolean isShutdown() {
        return core.isShutdown();
    }

    /** Returns whether the pool is shut down but has yet to terminate. */
    public boolean isTerminating() {
        RunState state = core.state().ctl().state();
        return state != RunState.RUNNING && state != RunState.TERMINATED;
    }

    @Override
    public boolean isTerminated() {
        return core.isTerminated();
    }

    /** Starts an idle thread if the pool is below its core size, and says whether it did. */
    public boolean prestartCoreThread() {
        return core.starter().prestartCoreThread();
    }

    /** Starts idle threads up to the core size, and returns how many it started. */
    public int prestartAllCoreThreads() {
        return core.starter().prestartAllCoreThreads();
    }

    /** Changes the core size and the maximum in one step, so their order does not matter. */
    public void resize(int corePoolSize, int maximumPoolSize) {
        changeSizes(limits -> limits.withSizes(corePoolSize, maximumPoolSize));
    }

    private void changeSizes(UnaryOperator<PoolLimits> change) {
        if (single) {
            throw new UnsupportedOperationException(
                    name + " promises one task at a time, so it cannot be resized. Use Pools.fixed or Pools.scheduled");
        }
        core.resizer().changeLimits(change);
        placement.reconsider();
    }

    /**
     * Changes the queue's bound. Lowering it drops nothing: the queue takes no task until it is below the new bound.
     *
     * @throws IllegalArgumentException if the capacity is below 1
     * @throws UnsupportedOperationException if the queue is not a {@link ResizableQueue}
     */
    public void setQueueCapacity(int capacity) {
        if (!(core.getQueue() instanceof ResizableQueue<?> queue)) {
            throw new UnsupportedOperationException("The queue of " + name + " cannot be resized. Build the pool"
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
        return core.limits().core();
    }

    /** Sets the most threads to have: at least 1 and at least the core size. Any above it leave after their task. */
    public void setMaximumPoolSize(int maximumPoolSize) {
        changeSizes(limits -> limits.withSizes(limits.core(), maximumPoolSize));
    }

    /** Returns the most threads to have. */
    public int getMaximumPoolSize() {
        return core.limits().maximum();
    }

    /** Sets how long a thread that may leave stays idle first. It must be above zero if core threads time out. */
    public void setKeepAliveTime(long time, TimeUnit unit) {
        core.resizer().changeLimits(limits -> limits.withKeepAliveNanos(unit.toNanos(time)));
    }

    /** Returns how long a thread that may leave stays idle first. */
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(core.limits().keepAliveNanos(), NANOSECONDS);
    }

    /**
     * Sets whether the keep-alive applies to all threads, so that an idle pool has none. While it does, a task goes to
     * an idle thread rather than a new one, even below the core size.
     */
    public void allowCoreThreadTimeOut(boolean value) {
        core.resizer().changeLimits(limits -> limits.withCoreTimesOut(value));
    }

    /** Returns whether the keep-alive applies to all threads. */
    public boolean allowsCoreThreadTimeOut() {
        return core.limits().coreTimesOut();
    }

    /** Sets the factory for threads started from now on. */
    public void setThreadFactory(ThreadFactory threadFactory) {
        this.threadFactory = requireNonNull(threadFactory, "threadFactory is null");
    }

    /** Returns the thread factory. The pool asks this method each time it needs a thread. */
    public ThreadFactory getThreadFactory() {
        return threadFactory;
    }

    /** Sets the policy for tasks that the pool cannot take. */
    public void setRejectedExecutionHandler(RejectionPolicy handler) {
        this.policy = requireNonNull(handler, "handler is null");
    }

    /** Returns the policy for tasks that the pool cannot take. */
    public RejectionPolicy getRejectedExecutionHandler() {
        return policy;
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return visibleQueue;
    }

    /** Sets who hears of failures, in place of {@link FailureListener#logging}. */
    public void setFailureListener(FailureListener listener) {
        failures.setListener(requireNonNull(listener, "listener is null"));
    }

    /** Returns the name that the builder was given, or else {@code poolcraft-} and a number. */
    public String getName() {
        return name;
    }

    /** Returns whether the pool was built with {@link ThreadPoolBuilder#timing}. */
    public boolean isTiming() {
        return timing;
    }

    /** Returns the pool's figures. This takes none of the pool's locks, though it asks the queue for its size. */
    public PoolStats stats() {
        PoolLimits limits = core.limits();
        return new PoolStats(
                limits.core(),
                limits.maximum(),
                getPoolSize(),
                getActiveCount(),
                getLargestPoolSize(),
                visibleQueue.size(),
                visibleQueue.remainingCapacity(),
                getCompletedTaskCount(),
                failures.failed(),
                rejected.sum(),
                failures.dropped(),
                failures.threadStartFailures(),
                activities.queueWait(),
                activities.runTime());
    }

    /** Returns each thread's task and stack. Taking stacks is slow, so this is for diagnosis, not for polling. */
    public PoolDump dump() {
        return new PoolDump(
                core.toString(), activities.dump(core.state().workers().snapshot()));
    }

    /** Returns the number of threads in the pool. */
    public int getPoolSize() {
        // The last workers may still be on their way out of the set.
        return core.state().ctl().state().isAtLeast(RunState.TIDYING)
                ? 0
                : core.state().workers().size();
    }

    /** Returns about how many threads are running a task. */
    public int getActiveCount() {
        return core.state().workers().activeCount();
    }

    /** Returns the most threads that the pool has had at once. */
    public int getLargestPoolSize() {
        return core.state().workers().largestSize();
    }

    /** Returns about how many tasks have run, are running or are queued. */
    public long getTaskCount() {
        return getCompletedTaskCount() + getActiveCount() + core.getQueue().size();
    }

    /** Returns how many tasks the pool's threads have run, whether or not they threw. It never decreases. */
    public long getCompletedTaskCount() {
        return core.state().workers().completedTasks();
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

    /** Called by each {@link #shutdown}, under the main lock. */
    void onShutdown() {}

    @Override
    public String toString() {
        return core.toString();
    }
}
