package dev.poolcraft.jdk;

import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.SchedulerBuilder;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.internal.futures.PoolFutures;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ScheduledThreadPool} that is a {@link ScheduledThreadPoolExecutor}, in all the ways that {@link
 * PoolcraftExecutor} describes. The superclass holds the thread factory, and no task or thread.
 *
 * <p>Memory consistency: as for {@link ScheduledThreadPool}.
 */
@SuppressWarnings("this-escape") // Nothing calls back before the first task.
public class PoolcraftScheduler extends ScheduledThreadPoolExecutor implements AutoCloseable {
    private final Engine pool;

    /** Creates a scheduler with default threads that throws when it must refuse a task. */
    public PoolcraftScheduler(int corePoolSize) {
        this(corePoolSize, new AbortPolicy());
    }

    /** Creates a scheduler that throws when it must refuse a task. */
    public PoolcraftScheduler(int corePoolSize, ThreadFactory threadFactory) {
        this(corePoolSize, threadFactory, new AbortPolicy());
    }

    /** Creates a scheduler with default threads. */
    public PoolcraftScheduler(int corePoolSize, RejectedExecutionHandler handler) {
        this(outer -> outer.new Engine(corePoolSize));
        pool.setRejectedExecutionHandler(Handlers.policyFor(handler, this));
    }

    /** Creates a scheduler. The arguments mean what they do in the JDK. */
    public PoolcraftScheduler(int corePoolSize, ThreadFactory threadFactory, RejectedExecutionHandler handler) {
        this(corePoolSize, handler);
        super.setThreadFactory(threadFactory);
    }

    /**
     * Creates the scheduler that the builder describes.
     *
     * @throws IllegalStateException as {@link SchedulerBuilder#build} does
     */
    public PoolcraftScheduler(SchedulerBuilder builder) {
        this(outer -> outer.new Engine(builder));
    }

    private PoolcraftScheduler(Function<PoolcraftScheduler, Engine> engine) {
        super(0);
        this.pool = engine.apply(this);
        super.setThreadFactory(pool.superGetThreadFactory());
    }

    /** Returns the scheduler that does the work, for what the JDK's class lacks. Its life cycle is this object's. */
    public final ScheduledThreadPool poolcraft() {
        return pool;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
        return AgentGate.pass(
                jdk -> jdk.schedule(command, delay, unit),
                (Runnable task) -> pool.superSchedule(JdkFuture.toQueue(command, task), delay, unit));
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
        return AgentGate.pass(
                jdk -> jdk.schedule(callable, delay, unit),
                (Callable<V> task) -> pool.superSchedule(task, delay, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable command, long initialDelay, long period, TimeUnit unit) {
        return AgentGate.pass(
                jdk -> jdk.scheduleAtFixedRate(command, initialDelay, period, unit),
                (Runnable task) -> pool.scheduleAtFixedRate(task, initialDelay, period, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable command, long initialDelay, long delay, TimeUnit unit) {
        return AgentGate.pass(
                jdk -> jdk.scheduleWithFixedDelay(command, initialDelay, delay, unit),
                (Runnable task) -> pool.scheduleWithFixedDelay(task, initialDelay, delay, unit));
    }

    @Override
    public void execute(Runnable task) {
        pool.superExecute(task); // It calls schedule, as the JDK's does.
    }

    @Override
    public boolean remove(Runnable task) {
        // The queue finds one of its own timers without a search.
        return pool.superRemove(task instanceof JdkFuture.Scheduled<?> future ? future.timer : task);
    }

    @Override
    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
        pool.setContinueExistingPeriodicTasksAfterShutdownPolicy(value);
    }

    @Override
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return pool.superGetPeriodicPolicy();
    }

    @Override
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(value);
    }

    @Override
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return pool.superGetDelayedPolicy();
    }

    @Override
    public void setRemoveOnCancelPolicy(boolean value) {
        pool.setRemoveOnCancelPolicy(value);
    }

    @Override
    public boolean getRemoveOnCancelPolicy() {
        return pool.getRemoveOnCancelPolicy();
    }

    // From here to toString, these are PoolcraftExecutor's methods over again. The two classes can share no superclass
    // of ours, and an interface's default methods would lose to the JDK's.

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
        return new JdkFuture<>(callable, pool.futures);
    }

    @Override
    protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
        return new JdkFuture<>(RunnableCall.of(runnable, value), pool.futures);
    }

    // The JDK's invokeAny waits for ever for a task that is dropped.
    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return pool.invokeAny(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return pool.invokeAny(tasks, timeout, unit);
    }

    @Override
    public void shutdown() {
        pool.superShutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return pool.superShutdownNow();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return pool.superAwaitTermination(timeout, unit);
    }

    /** As {@link ThreadPool#close}, on Java 17 too. */
    @Override
    public void close() {
        pool.close();
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        pool.setRejectedExecutionHandler(Handlers.policyFor(handler, this));
    }

    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return Handlers.handlerOf(pool);
    }

    @Override
    public boolean isShutdown() {
        return pool.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return pool.isTerminating();
    }

    @Override
    public boolean isTerminated() {
        return pool.isTerminated();
    }

    @Override
    public boolean prestartCoreThread() {
        return pool.prestartCoreThread();
    }

    @Override
    public int prestartAllCoreThreads() {
        return pool.prestartAllCoreThreads();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        pool.setCorePoolSize(corePoolSize);
    }

    @Override
    public int getCorePoolSize() {
        return pool.getCorePoolSize();
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        pool.setMaximumPoolSize(maximumPoolSize);
    }

    @Override
    public int getMaximumPoolSize() {
        return pool.getMaximumPoolSize();
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        pool.setKeepAliveTime(time, unit);
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return pool.getKeepAliveTime(unit);
    }

    @Override
    public void allowCoreThreadTimeOut(boolean value) {
        pool.allowCoreThreadTimeOut(value);
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return pool.allowsCoreThreadTimeOut();
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return pool.getQueue();
    }

    @Override
    public void purge() {
        pool.purge();
    }

    @Override
    public int getPoolSize() {
        return pool.getPoolSize();
    }

    @Override
    public int getActiveCount() {
        return pool.getActiveCount();
    }

    @Override
    public int getLargestPoolSize() {
        return pool.getLargestPoolSize();
    }

    @Override
    public long getTaskCount() {
        return pool.getTaskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return pool.getCompletedTaskCount();
    }

    @Override
    public String toString() {
        return pool.toString();
    }

    /** The scheduler that does the work. It calls the outer class as {@link PoolcraftExecutor}'s engine does. */
    private final class Engine extends ScheduledThreadPool {
        final PoolFutures futures = JdkFuture.sharedBy(super.newTaskFor(Object::new));

        Engine(int corePoolSize) {
            super(corePoolSize);
        }

        Engine(SchedulerBuilder builder) {
            super(builder);
        }

        @Override
        public void execute(Runnable task) {
            PoolcraftScheduler.this.execute(JdkFuture.inPlaceOf(task));
        }

        @Override
        public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
            return PoolcraftScheduler.this.schedule(command, delay, unit);
        }

        @Override
        public <V extends @Nullable Object> ScheduledFuture<V> schedule(
                Callable<V> callable, long delay, TimeUnit unit) {
            return PoolcraftScheduler.this.schedule(callable, delay, unit);
        }

        @Override
        protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
                Runnable runnable, RunnableScheduledFuture<V> task) {
            return PoolcraftScheduler.this.decorateTask(runnable, new JdkFuture.Scheduled<>(task));
        }

        @Override
        protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
                Callable<V> callable, RunnableScheduledFuture<V> task) {
            return PoolcraftScheduler.this.decorateTask(callable, new JdkFuture.Scheduled<>(task));
        }

        @Override
        protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
            return PoolcraftScheduler.this.newTaskFor(callable);
        }

        @Override
        protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
            return PoolcraftScheduler.this.newTaskFor(runnable, value);
        }

        @Override
        public boolean remove(Runnable task) {
            return PoolcraftScheduler.this.remove(JdkFuture.Scheduled.standingFor(task));
        }

        @Override
        public void shutdown() {
            PoolcraftScheduler.this.shutdown();
        }

        @Override
        public List<Runnable> shutdownNow() {
            return PoolcraftScheduler.this.shutdownNow();
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
            return PoolcraftScheduler.this.awaitTermination(timeout, unit);
        }

        @Override
        public void setThreadFactory(ThreadFactory threadFactory) {
            PoolcraftScheduler.this.setThreadFactory(threadFactory);
        }

        @Override
        public ThreadFactory getThreadFactory() {
            return PoolcraftScheduler.this.getThreadFactory();
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            PoolcraftScheduler.this.beforeExecute(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            PoolcraftScheduler.this.afterExecute(task, failure);
        }

        @Override
        protected void terminated() {
            PoolcraftScheduler.this.terminated();
        }

        @Override
        public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
            return PoolcraftScheduler.this.getContinueExistingPeriodicTasksAfterShutdownPolicy();
        }

        @Override
        public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
            return PoolcraftScheduler.this.getExecuteExistingDelayedTasksAfterShutdownPolicy();
        }

        boolean superGetPeriodicPolicy() {
            return super.getContinueExistingPeriodicTasksAfterShutdownPolicy();
        }

        boolean superGetDelayedPolicy() {
            return super.getExecuteExistingDelayedTasksAfterShutdownPolicy();
        }

        void superExecute(Runnable task) {
            super.execute(task);
        }

        boolean superRemove(Runnable task) {
            return super.remove(task);
        }

        void superShutdown() {
            super.shutdown();
        }

        List<Runnable> superShutdownNow() {
            return super.shutdownNow();
        }

        boolean superAwaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
            return super.awaitTermination(timeout, unit);
        }

        ThreadFactory superGetThreadFactory() {
            return super.getThreadFactory();
        }

        ScheduledFuture<?> superSchedule(Runnable command, long delay, TimeUnit unit) {
            return super.schedule(command, delay, unit);
        }

        <V extends @Nullable Object> ScheduledFuture<V> superSchedule(Callable<V> callable, long delay, TimeUnit unit) {
            return super.schedule(callable, delay, unit);
        }
    }
}
