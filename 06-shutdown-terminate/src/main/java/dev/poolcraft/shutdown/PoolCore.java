package dev.poolcraft.shutdown;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.Dispatcher;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.WorkerStarter;
import dev.poolcraft.executor.BaseExecutorService;
import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.Text;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.fetch.Resizer;
import dev.poolcraft.worker.Worker;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A working thread pool: a facade that passes each call on to one of the layers 01 to 06. */
public final class PoolCore extends BaseExecutorService implements PoolView, AutoCloseable {
    private final String name;
    private final PoolState state;
    private final PoolHooks hooks;
    private final Layers layers;

    /** Creates a pool with no hooks, whose idle workers wait directly on the queue. */
    public PoolCore(PoolLimits limits, BlockingQueue<Runnable> queue, ThreadFactory threads, RejectionPolicy policy) {
        this("pool", new PoolState(limits, queue), threads, policy, IdleWait.on(queue), PoolHooks.NONE);
    }

    /** Creates a pool with its own hooks and way of waiting. The name appears in its messages. */
    public PoolCore(
            String name,
            PoolState state,
            ThreadFactory threads,
            RejectionPolicy policy,
            IdleWait idle,
            PoolHooks hooks) {
        this.name = name;
        this.state = state;
        this.hooks = hooks;
        this.layers = Layers.wire(state, new Layers.Plugs(threads, policy, this, idle, hooks, this::runWorker));
    }

    private void runWorker(Worker worker) {
        try {
            hooks.workerStarted(worker);
            layers.loop().runWorker(worker);
        } finally {
            hooks.workerExited();
        }
    }

    @Override
    public void execute(Runnable task) {
        layers.dispatcher().execute(task);
    }

    @Override
    public boolean tryExecute(Runnable task) {
        return layers.dispatcher().tryExecute(task);
    }

    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        return layers.dispatcher().tryExecute(task, Deadline.after(timeout, unit));
    }

    @Override
    public void discard(Runnable task) {
        try {
            Futures.cancelIfFuture(task);
        } finally {
            hooks.discarded(task);
            // The task may have come out of the queue, and been the last that a shutdown was waiting for.
            layers.termination().tryTerminate();
        }
    }

    @Override
    public RejectedExecutionException refusal(Runnable task) {
        return refusal(task, null);
    }

    /** Describes a refusal. If the pool had room for a worker, the given failure to start one becomes the cause. */
    public RejectedExecutionException refusal(Runnable task, @Nullable Throwable startFailure) {
        Ctl.Snapshot now = state.ctl().read();
        String refused = this + " refused " + Text.of(task) + ": ";
        if (!now.isRunning()) {
            return new RejectedExecutionException(refused + "it is shut down");
        }
        if (startFailure != null && now.workerCount() < limits().maximum()) {
            return new RejectedExecutionException(refused + "it could not start a thread", startFailure);
        }
        return new RejectedExecutionException(refused + "its queue is full and it can add no worker");
    }

    /** Takes a task out of the queue, and says whether it was there. */
    public boolean remove(Runnable task) {
        return layers.cleaner().remove(task);
    }

    /** Takes all cancelled futures out of the queue. */
    public void purge() {
        layers.cleaner().purge();
    }

    @Override
    public void shutdown() {
        layers.termination().shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return layers.termination().shutdownNow();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return layers.termination().awaitTermination(Deadline.after(timeout, unit));
    }

    @Override
    public void close() {
        layers.termination().close(this::discard);
    }

    @Override
    public boolean isShutdown() {
        return state.ctl().state() != RunState.RUNNING;
    }

    @Override
    public boolean isTerminated() {
        return state.ctl().state() == RunState.TERMINATED;
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return state.queue();
    }

    /** Returns the limits as they are now. */
    public PoolLimits limits() {
        return requireNonNull(state.limits().get());
    }

    /** Returns what the pool's threads share, for reading its counters. */
    public PoolState state() {
        return state;
    }

    /** Returns the part that starts workers. */
    public WorkerStarter starter() {
        return layers.starter();
    }

    /** Returns the part that places tasks. */
    public Dispatcher dispatcher() {
        return layers.dispatcher();
    }

    /** Returns the part that changes the limits. */
    public Resizer resizer() {
        return layers.resizer();
    }

    /** Returns the part that ends the pool. */
    public Termination termination() {
        return layers.termination();
    }

    @Override
    public String toString() {
        PoolLimits limits = limits();
        return name + "[" + state.ctl().state()
                + ", workers " + state.workers().size()
                + " (core " + limits.core() + ", maximum " + limits.maximum() + ")"
                + ", active " + state.workers().activeCount()
                + ", queued " + state.queue().size()
                + ", completed " + state.workers().completedTasks() + "]";
    }
}
