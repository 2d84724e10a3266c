package dev.poolcraft.internal.futures;

import dev.poolcraft.Failure;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.internal.admission.Cancellations;
import dev.poolcraft.internal.observation.Failures;
import dev.poolcraft.internal.observation.Starvation;
import dev.poolcraft.internal.queues.AdaptiveSpin;
import java.util.concurrent.Future;

/** What all the futures of one pool share. */
public final class PoolFutures {
    private final Failures failures;
    private final Starvation starvation;
    private final boolean priorities;
    private final AdaptiveSpin spin;
    private final Cancellations cancellations = new Cancellations();

    public PoolFutures(Failures failures, Starvation starvation, boolean priorities, AdaptiveSpin spin) {
        this.failures = failures;
        this.starvation = starvation;
        this.priorities = priorities;
        this.spin = spin;
    }

    boolean havePriorities() {
        return priorities;
    }

    public Failures failures() {
        return failures;
    }

    public Starvation starvation() {
        return starvation;
    }

    AdaptiveSpin spin() {
        return spin;
    }

    public Cancellations cancellations() {
        return cancellations;
    }

    /** Reports a task that has just run, if it is a future that has failed and does not report for itself. */
    public void reportIfFailedForeignFuture(Runnable task) {
        if (task instanceof Future<?> future && !(TaskWrapper.innermost(task) instanceof Droppable)) {
            Throwable failure = Futures.failureOf(future);
            if (failure != null) {
                failures.report(Failure.Kind.IN_FUTURE, task, failure, task);
            }
        }
    }
}
