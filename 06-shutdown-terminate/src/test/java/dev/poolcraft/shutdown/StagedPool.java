package dev.poolcraft.shutdown;

import static dev.poolcraft.ctl.RunState.STOP;
import static dev.poolcraft.ctl.RunState.TERMINATED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.fetch.TaskFetcher;
import dev.poolcraft.fetch.WorkerExit;
import dev.poolcraft.race.ScenarioCode;
import dev.poolcraft.worker.TaskHooks;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerLoop;
import dev.poolcraft.worker.WorkerSet;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;

/** A pool's shared state and its termination protocol, with workers that a test adds by hand. */
@ScenarioCode
final class StagedPool implements LifecycleHooks {
    static final RejectionPolicy REFUSE = (task, pool) -> {
        throw pool.refusal(task);
    };

    final Ctl ctl;
    final BlockingQueue<Runnable> queue;
    final WorkerSet workers = new WorkerSet();
    final Termination termination;
    final Semaphore finish = new Semaphore(0);
    private final PoolState state;

    // What the two hooks do. Set them before any thread starts.
    Runnable onShutdown = () -> {};
    Runnable onTerminated = () -> {};

    StagedPool(RunState runState, Runnable... queued) {
        this(runState, new LinkedBlockingQueue<>(List.of(queued)));
    }

    StagedPool(RunState runState, BlockingQueue<Runnable> queue) {
        this.ctl = new Ctl(runState, 0);
        this.queue = queue;
        state = new PoolState(ctl, new AtomicReference<>(fixedSize(8)), queue, workers);
        termination = new Termination(state, this);
    }

    static PoolLimits fixedSize(int workers) {
        return new PoolLimits(workers, workers, 0, false);
    }

    @Override
    public void onShutdown() {
        onShutdown.run();
    }

    @Override
    public void terminated() {
        onTerminated.run();
    }

    boolean isTerminated() {
        return ctl.state() == TERMINATED;
    }

    /** Adds an idle worker whose thread never runs, so that it keeps its slot and any interrupt that it is sent. */
    Worker addIdleStandIn() {
        Worker worker = add(new Worker(null, self -> {}, Thread::new));
        worker.markStarted();
        return worker;
    }

    /** Adds such a worker in the middle of a task. */
    Worker addBusyStandIn() {
        Worker worker = addIdleStandIn();
        worker.lock();
        return worker;
    }

    /** Starts a real worker on layers 03 and 05. Its first task may be null, and it is never replaced. */
    void startWorker(Runnable firstTask) {
        startWorker(firstTask, termination);
    }

    void startWorker(Runnable firstTask, TerminationCheck onExit) {
        WorkerLoop loop = new WorkerLoop(
                ctl,
                new TaskFetcher(state, IdleWait.on(queue)),
                new TaskHooks() {},
                new WorkerExit(state, (task, limit) -> false, onExit));
        add(new Worker(firstTask, loop::runWorker, Thread::new)).thread().start();
    }

    private Worker add(Worker worker) {
        while (!ctl.tryAddWorker(ctl.read())) {
            Thread.onSpinWait();
        }
        workers.add(worker);
        return worker;
    }

    /** Sends the real workers away, with no help from this kata's code. */
    void stopWorkers() {
        ctl.advanceTo(STOP);
        workers.interruptStartedWorkers();
    }

    void assertState(RunState expected, String why) {
        assertThat(ctl.state()).as(why).isEqualTo(expected);
    }

    void assertMainLockIsFree(String why) {
        assertThat(workers.mainLock().isLocked()).as(why).isFalse();
    }

    /** Counts the stand-ins that have been sent an interrupt. */
    long interruptedWorkers() {
        return workers.snapshot().stream()
                .filter(worker -> worker.thread().isInterrupted())
                .count();
    }

    /** Starts a worker on a task that ignores interrupts, and ends when it gets a permit from {@code finish}. */
    void startBusyWorker() {
        startWorker(finish::acquireUninterruptibly);
    }
}
