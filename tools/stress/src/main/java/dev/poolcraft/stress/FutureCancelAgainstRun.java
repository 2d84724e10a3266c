package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.executor.TaskFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZZ_Result;

/** A future ends one way only, and the interrupt of a cancellation never comes after {@code run} has returned. */
@JCStressTest
@State
@Outcome(id = "true, true, false", expect = ACCEPTABLE, desc = "Cancelled")
@Outcome(id = "false, false, false", expect = ACCEPTABLE, desc = "Ran to its end")
public class FutureCancelAgainstRun {
    private final TaskFuture<Integer> future = new TaskFuture<>(() -> 1);
    private volatile boolean cancelReturned;

    @Actor
    public void canceller(ZZZ_Result result) {
        result.r1 = future.cancel(true);
        cancelReturned = true;
    }

    @Actor
    public void runner(ZZZ_Result result) {
        future.run();
        // As a worker does between two tasks. An interrupt that comes later would hit the next one.
        Thread.interrupted();
        while (!cancelReturned) {
            Thread.onSpinWait();
        }
        result.r2 = future.isCancelled();
        result.r3 = Thread.interrupted();
    }
}
