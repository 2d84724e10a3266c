package dev.poolcraft;

import dev.poolcraft.dispatch.internal.TaskRemover;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.internal.placement.Placement;
import dev.poolcraft.internal.placement.Rescue;
import dev.poolcraft.internal.reporting.Activities;
import dev.poolcraft.internal.reporting.Failures;
import dev.poolcraft.internal.wrapping.Ticket;
import dev.poolcraft.shutdown.PoolHooks;
import dev.poolcraft.worker.Worker;
import org.jspecify.annotations.Nullable;

/** Leads the layers' upward calls to the pool's parts, and to the methods that a subclass may override. */
final class HookAdapter implements PoolHooks {
    private final ThreadPool pool;
    private final Activities activities;
    private final Failures failures;
    private final Placement placement;
    private final Rescue rescue;
    private final TerminationActions terminationActions = new TerminationActions();
    private volatile @Nullable Throwable lastStartFailure;
    private volatile boolean stoppedNow;

    HookAdapter(ThreadPool pool, Activities activities, Failures failures, Placement placement, Rescue rescue) {
        this.pool = pool;
        this.activities = activities;
        this.failures = failures;
        this.placement = placement;
        this.rescue = rescue;
    }

    @Override
    public void beforeExecute(Worker worker, Runnable queued) {
        activities.taskStarts(worker.activity(), queued);
        try {
            pool.beforeExecute(worker.thread(), Ticket.taskOf(queued));
        } catch (Throwable veto) {
            pool.core.discard(queued);
            throw veto;
        }
    }

    @Override
    public void afterExecute(Worker worker, Runnable queued, @Nullable Throwable failure) {
        Runnable task = Ticket.taskOf(queued);
        try {
            if (failure != null) {
                failures.report(Failure.Kind.UNCAUGHT, task, failure);
            }
            pool.reportFailureInside(task);
            pool.afterExecute(task, failure);
        } finally {
            activities.taskEnded(worker.activity());
        }
    }

    @Override
    public void discarded(Runnable queued) {
        try {
            if (queued instanceof Ticket) {
                Futures.cancelIfFuture(Ticket.taskOf(queued));
            }
        } finally {
            failures.report(Failure.Kind.DROPPED, pool.asSubmitted(queued), null);
        }
    }

    @Override
    public void workerStartFailed(Throwable cause) {
        lastStartFailure = cause;
        rescue.workerStartFailed();
        failures.report(Failure.Kind.NO_THREAD, null, cause);
    }

    @Override
    public void workerExited() {
        placement.reconsider();
        rescue.workerExited();
    }

    @Override
    public boolean takeBack(Runnable queued, TaskRemover plainly) {
        // A subclass expects to see its remove called, but that takes a task, and might find another ticket for it.
        return queued instanceof Ticket ? plainly.remove(queued) : pool.remove(queued);
    }

    @Override
    public void onShutdown() {
        pool.onShutdown();
    }

    @Override
    public void terminated() {
        rescue.poolTerminated();
        try {
            pool.terminated();
        } catch (Throwable failure) {
            if (!stoppedNow) {
                throw failure;
            }
            // We may be inside shutdownNow, which would then never return the tasks that it has drained.
            Thread self = Thread.currentThread();
            self.getUncaughtExceptionHandler().uncaughtException(self, failure);
        } finally {
            terminationActions.runAll();
        }
    }

    /** From now on, what the {@code terminated} hook throws goes to the uncaught exception handler. */
    void beforeShutdownNow() {
        stoppedNow = true;
    }

    void onTermination(Runnable action) {
        terminationActions.add(action);
    }

    /** Returns why a thread last failed to start, or null if none has. */
    @Nullable
    Throwable lastStartFailure() {
        return lastStartFailure;
    }
}
