package dev.poolcraft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.TaskRemover;
import dev.poolcraft.executor.BaseExecutorService;
import dev.poolcraft.executor.NamedThreadFactory;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.shutdown.PoolHooks;
import dev.poolcraft.worker.Worker;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks on a bounded set of reusable threads.
 *
 * <p>A task goes to a new thread while the pool is below its core size, then to the queue, then to a new thread while
 * the pool is below its maximum, and last to the {@link RejectionPolicy}. Threads above the core size leave once they
 * have been idle for the keep-alive time.
 */
public class ThreadPool extends BaseExecutorService implements PoolView, AutoCloseable {
    private static final AtomicLong UNNAMED_POOLS = new AtomicLong();

    final PoolCore core;
    private volatile ThreadFactory threadFactory;
    private volatile RejectionPolicy policy;
    private volatile @Nullable Throwable lastStartFailure;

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
        this(limits(corePoolSize, maximumPoolSize, keepAliveTime, unit), workQueue, null, handler, ThreadPool::plainly);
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
        this(
                limits(corePoolSize, maximumPoolSize, keepAliveTime, unit),
                workQueue,
                requireNonNull(threadFactory, "threadFactory is null"),
                handler,
                ThreadPool::plainly);
    }

    @SuppressWarnings("this-escape") // Nothing calls back before the first task.
    ThreadPool(
            PoolLimits limits,
            BlockingQueue<Runnable> queue,
            @Nullable ThreadFactory threads,
            RejectionPolicy handler,
            Function<PoolState, IdleWait> idleWait) {
        String name = "poolcraft-" + UNNAMED_POOLS.incrementAndGet();
        PoolState state = new PoolState(limits, requireNonNull(queue, "workQueue is null"));
        this.threadFactory = threads == null ? new NamedThreadFactory(name) : threads;
        this.policy = requireNonNull(handler, "handler is null");
        this.core = new PoolCore(
                name,
                state,
                worker -> getThreadFactory().newThread(worker),
                (task, view) -> reject(task),
                idleWait.apply(state),
                new Hooks());
    }

    /** Starts describing a pool. */
    public static ThreadPoolBuilder builder() {
        return new ThreadPoolBuilder();
    }

    private static PoolLimits limits(int core, int maximum, long keepAlive, TimeUnit unit) {
        return new PoolLimits(core, maximum, requireNonNull(unit, "unit is null").toNanos(keepAlive), false);
    }

    private static IdleWait plainly(PoolState state) {
        return IdleWait.on(state.queue());
    }

    /**
     * Runs the task on one of the pool's threads, or hands it to the rejection policy.
     *
     * @throws RejectedExecutionException if the policy chooses to
     */
    @Override
    public void execute(Runnable task) {
        core.execute(task);
    }

    @Override
    public boolean tryExecute(Runnable task) {
        return core.tryExecute(task);
    }

    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        return core.tryExecute(task, timeout, unit);
    }

    @Override
    public void discard(Runnable task) {
        core.discard(task);
    }

    @Override
    public RejectedExecutionException refusal(Runnable task) {
        return core.refusal(task, lastStartFailure);
    }

    final void reject(Runnable task) {
        policy.rejectedExecution(task, this);
    }

    /** Takes a task out of the queue so that it does not run, and says whether it was there. */
    public boolean remove(Runnable task) {
        return core.remove(task);
    }

    /** Frees the room in the queue that cancelled futures take up. */
    public void purge() {
        core.purge();
    }

    /** Stops accepting tasks. Those accepted earlier still run; this does not wait for them. */
    @Override
    public void shutdown() {
        core.shutdown();
    }

    /**
     * Stops accepting tasks, interrupts those that are running, and returns those that were queued. The futures among
     * them are now the caller's to run or cancel.
     */
    @Override
    public List<Runnable> shutdownNow() {
        return core.shutdownNow();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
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
        core.resizer().changeLimits(limits -> limits.withSizes(corePoolSize, maximumPoolSize));
    }

    /** Sets the number of threads to keep even when idle: at least 0, at most the maximum. */
    public void setCorePoolSize(int corePoolSize) {
        core.resizer().changeLimits(limits -> limits.withSizes(corePoolSize, limits.maximum()));
    }

    /** Returns the number of threads to keep even when idle. */
    public int getCorePoolSize() {
        return core.limits().core();
    }

    /** Sets the most threads to have: at least 1 and at least the core size. Any above it leave after their task. */
    public void setMaximumPoolSize(int maximumPoolSize) {
        core.resizer().changeLimits(limits -> limits.withSizes(limits.core(), maximumPoolSize));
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

    /** Sets whether the keep-alive applies to all threads, so that an idle pool has none. */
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
        return core.getQueue();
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

    /** Leads the layers' upward calls to the methods that a subclass may override. */
    private final class Hooks implements PoolHooks {
        @Override
        public void beforeExecute(Worker worker, Runnable task) {
            try {
                ThreadPool.this.beforeExecute(worker.thread(), task);
            } catch (Throwable veto) {
                core.discard(task);
                throw veto;
            }
        }

        @Override
        public void afterExecute(Worker worker, Runnable task, @Nullable Throwable failure) {
            ThreadPool.this.afterExecute(task, failure);
        }

        @Override
        public void workerStartFailed(Throwable cause) {
            lastStartFailure = cause;
        }

        @Override
        public boolean takeBack(Runnable task, TaskRemover plainly) {
            return remove(task);
        }

        @Override
        public void onShutdown() {
            ThreadPool.this.onShutdown();
        }

        @Override
        public void terminated() {
            ThreadPool.this.terminated();
        }
    }
}
