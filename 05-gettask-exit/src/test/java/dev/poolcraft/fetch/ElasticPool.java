package dev.poolcraft.fetch;

import static dev.poolcraft.ctl.RunState.STOP;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.Dispatcher;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import dev.poolcraft.dispatch.internal.WorkerStarter;
import dev.poolcraft.worker.TaskHooks;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerLoop;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;

/** Layers 02 to 05 plugged together: a pool that grows and shrinks, but knows nothing of an orderly end. */
final class ElasticPool implements Executor {
    private final PoolState state;
    private final WorkerStarter starter;
    private final WorkerLoop loop;
    private final Dispatcher dispatcher;
    private final Runnable afterExit;

    ElasticPool(PoolLimits limits, BlockingQueue<Runnable> queue) {
        this(limits, queue, Thread::new, () -> {});
    }

    /** The last argument runs on each worker's thread, once that worker has left the pool. */
    ElasticPool(PoolLimits limits, BlockingQueue<Runnable> queue, ThreadFactory threads, Runnable afterExit) {
        TerminationCheck neverEnds = () -> {};
        RejectionPolicy refuse = (task, noView) -> {
            throw new RejectedExecutionException("The pool is full");
        };
        this.afterExit = afterExit;
        state = new PoolState(limits, queue);
        starter = new WorkerStarter(state, threads, this::runWorker, neverEnds, cause -> {});
        dispatcher = new Dispatcher(state, starter, queue::remove, refuse, null);
        loop = new WorkerLoop(
                state.ctl(),
                new TaskFetcher(state, IdleWait.on(queue)),
                new TaskHooks() {},
                new WorkerExit(state, starter, neverEnds));
    }

    private void runWorker(Worker worker) {
        try {
            loop.runWorker(worker);
        } finally {
            afterExit.run();
        }
    }

    @Override
    public void execute(Runnable task) {
        dispatcher.execute(task);
    }

    void changeLimits(UnaryOperator<PoolLimits> change) {
        new Resizer(state, starter).changeLimits(change);
    }

    int workerCount() {
        return state.ctl().workerCount();
    }

    /** Sends every worker away. */
    void stop() {
        state.ctl().advanceTo(STOP);
        state.workers().interruptStartedWorkers();
    }
}
