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
public record PoolFutures(
        Failures failures,
        Starvation starvation,
        boolean havePriorities,
        AdaptiveSpin spin,
        Cancellations cancellations) {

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
