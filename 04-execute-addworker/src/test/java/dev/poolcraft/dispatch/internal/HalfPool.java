package dev.poolcraft.dispatch.internal;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerSet;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Layers 02 to 04, with stand-ins for the rest. Its workers run nothing and never leave, so each task stays where it
 * was put. A test replaces the ports that it cares about.
 */
@ScenarioCode
final class HalfPool {
    static final ThreadFactory NO_THREADS = body -> null;

    final Ctl ctl;
    final BlockingQueue<Runnable> queue;
    final WorkerSet workers = new WorkerSet();
    final WorkerStarter starter;
    final Dispatcher dispatcher;
    final PoolState state;

    ThreadFactory threads = Thread::new;
    Consumer<Worker> runLoop = worker -> {};
    TerminationCheck termination = this::tidyIfDone;
    StartFailureListener failures = cause -> {};
    TaskRemover remover = this::takeBack;

    /** A running pool with no workers and an unbounded queue. */
    HalfPool(int core, int maximum) {
        this(core, maximum, new LinkedBlockingQueue<>());
    }

    HalfPool(int core, int maximum, BlockingQueue<Runnable> queue) {
        this(new Ctl(), core, maximum, queue);
    }

    HalfPool(Ctl ctl, int core, int maximum, BlockingQueue<Runnable> queue) {
        this.ctl = ctl;
        this.queue = queue;
        state = new PoolState(ctl, new AtomicReference<>(new PoolLimits(core, maximum, 0, false)), queue, workers);
        starter = new WorkerStarter(
                state,
                body -> threads.newThread(body),
                worker -> runLoop.accept(worker),
                () -> termination.tryTerminate(),
                cause -> failures.workerStartFailed(cause));
        dispatcher = dispatcherWith(
                (task, view) -> {
                    throw new RejectedExecutionException();
                },
                null);
    }

    /** A pool part-way through its life. The slots are counted, but the set is empty. */
    static HalfPool at(RunState runState, int slots, int core, int maximum) {
        return new HalfPool(new Ctl(runState, slots), core, maximum, new LinkedBlockingQueue<>());
    }

    Dispatcher dispatcherWith(RejectionPolicy policy, PoolView view) {
        return new Dispatcher(state, starter, task -> remover.remove(task), policy, view);
    }

    Worker newWorker(Runnable firstTask) {
        return new Worker(firstTask, runLoop, threads);
    }

    /** Takes the first tasks of the workers that have one. */
    List<Runnable> takeFirstTasks() {
        return workers.snapshot().stream()
                .map(Worker::takeFirstTask)
                .filter(task -> task != null)
                .toList();
    }

    /** Moves the state under the main lock, as kata 06 will, and returns how many workers were there to be told. */
    int moveTo(RunState target) {
        int told;
        workers.mainLock().lock();
        try {
            ctl.advanceTo(target);
            told = workers.size();
        } finally {
            workers.mainLock().unlock();
        }
        tidyIfDone();
        return told;
    }

    private boolean takeBack(Runnable task) {
        boolean removed = queue.remove(task);
        tidyIfDone();
        return removed;
    }

    /** TIDYING stands for "terminated" in these tests. */
    private void tidyIfDone() {
        Ctl.Snapshot now = ctl.read();
        if (now.state() == RunState.STOP || queue.isEmpty()) {
            ctl.tryTidy(now);
        }
    }
}
