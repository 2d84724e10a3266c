package dev.poolcraft.jdk;

import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.internal.futures.PoolFutures;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadPool} that is a {@link ThreadPoolExecutor}. Frameworks take it, monitoring tools read it, and agents
 * carry their context through it. Subclasses override the same methods, and the futures are {@code FutureTask}s.
 *
 * <p>The pool's promises hold, also with the JDK's four rejection handlers: a future that one of them drops is
 * cancelled, and the drop is reported. Statistics, dumps and the staged stop are on {@link #poolcraft}.
 *
 * <p>Memory consistency: as for {@link ThreadPool}.
 */
@SuppressWarnings("this-escape") // Nothing calls back before the first task.
public class PoolcraftExecutor extends ThreadPoolExecutor implements AutoCloseable {
    /** The future of ours that this thread is passing through the superclass, where an agent may wrap it. */
    private static final ThreadLocal<@Nullable Runnable> PASSING = new ThreadLocal<>();

    private final Engine pool;

    /** Creates a pool with default threads that throws when it must refuse a task. */
    public PoolcraftExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, new AbortPolicy());
    }

    /** Creates a pool that throws when it must refuse a task. */
    public PoolcraftExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, new AbortPolicy());
    }

    /** Creates a pool with default threads. */
    public PoolcraftExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            RejectedExecutionHandler handler) {
        this(outer -> outer.new Engine(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue));
        pool.setRejectedExecutionHandler(Handlers.policyFor(handler, this));
    }

    /** Creates a pool. The arguments mean what they do in the JDK. */
    public PoolcraftExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, handler);
        super.setThreadFactory(threadFactory);
    }

    /**
     * Creates the pool that the builder describes.
     *
     * @throws IllegalStateException as {@link ThreadPoolBuilder#build} does
     */
    public PoolcraftExecutor(ThreadPoolBuilder builder) {
        this(outer -> outer.new Engine(builder));
    }

    /**
     * Agents rewrite the JDK's {@code execute}, so each task must pass through it. The superclass is therefore shut down
     * at once: it starts no thread, and refuses every task to a handler that gives it to our pool.
     */
    private PoolcraftExecutor(Function<PoolcraftExecutor, Engine> engine) {
        super(0, 1, 0, TimeUnit.SECONDS, new NeverEmpty(), (task, outer) -> ((PoolcraftExecutor) outer).accept(task));
        super.shutdown();
        this.pool = engine.apply(this);
        ((NeverEmpty) super.getQueue()).pool = pool;
        super.setThreadFactory(pool.superGetThreadFactory());
    }

    /** Returns the pool that does the work, for what the JDK's class lacks. Its life cycle is this object's. */
    public final ThreadPool poolcraft() {
        return pool;
    }

    @Override
    public void execute(Runnable task) {
        if (!(task instanceof JdkFuture)) {
            super.execute(task);
            return;
        }
        PASSING.set(task);
        try {
            super.execute(task);
        } finally {
            PASSING.set(null);
        }
    }

    private void accept(Runnable afterAgents) {
        Runnable submitted = PASSING.get();
        if (submitted != null) {
            PASSING.set(null); // A handler may run code that submits more.
        }
        pool.superExecute(JdkFuture.toQueue(submitted, afterAgents));
    }

    @Override
    public boolean remove(Runnable task) {
        // An agent that has wrapped a queued task wraps the superclass's argument too, so that the two are equal.
        return task instanceof JdkFuture ? pool.superRemove(task) : super.remove(task);
    }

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

    /** The superclass's queue. If it were empty, the superclass would terminate, and call a subclass's hook. */
    @SuppressWarnings("serial")
    private static final class NeverEmpty extends SynchronousQueue<Runnable> {
        @Nullable
        Engine pool;

        @Override
        public boolean isEmpty() {
            return false;
        }

        @Override
        public boolean remove(@Nullable Object task) {
            return pool != null && task instanceof Runnable runnable && pool.superRemove(runnable);
        }
    }

    /**
     * The pool that does the work. Wherever it would call a method of its own that a subclass may override, it calls
     * the outer class's. Those come back through the methods whose names start with "super".
     */
    private final class Engine extends ThreadPool {
        final PoolFutures futures = JdkFuture.sharedBy(super.newTaskFor(Object::new));

        Engine(int core, int maximum, long keepAliveTime, TimeUnit unit, BlockingQueue<Runnable> workQueue) {
            super(core, maximum, keepAliveTime, unit, workQueue);
        }

        Engine(ThreadPoolBuilder builder) {
            super(builder);
        }

        @Override
        public void execute(Runnable task) {
            PoolcraftExecutor.this.execute(JdkFuture.inPlaceOf(task));
        }

        @Override
        protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Callable<T> callable) {
            return PoolcraftExecutor.this.newTaskFor(callable);
        }

        @Override
        protected <T extends @Nullable Object> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
            return PoolcraftExecutor.this.newTaskFor(runnable, value);
        }

        @Override
        public boolean remove(Runnable task) {
            return PoolcraftExecutor.this.remove(task);
        }

        @Override
        public void shutdown() {
            PoolcraftExecutor.this.shutdown();
        }

        @Override
        public List<Runnable> shutdownNow() {
            return PoolcraftExecutor.this.shutdownNow();
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
            return PoolcraftExecutor.this.awaitTermination(timeout, unit);
        }

        @Override
        public void setThreadFactory(ThreadFactory threadFactory) {
            PoolcraftExecutor.this.setThreadFactory(threadFactory);
        }

        @Override
        public ThreadFactory getThreadFactory() {
            return PoolcraftExecutor.this.getThreadFactory();
        }

        @Override
        protected void beforeExecute(Thread thread, Runnable task) {
            PoolcraftExecutor.this.beforeExecute(thread, task);
        }

        @Override
        protected void afterExecute(Runnable task, @Nullable Throwable failure) {
            PoolcraftExecutor.this.afterExecute(task, failure);
        }

        @Override
        protected void terminated() {
            PoolcraftExecutor.this.terminated();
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
    }
}
