package dev.poolcraft.tuned;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.queue.internal.TimerOwner;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZI_Result;

/**
 * A timer is removed while its bucket is poured into the heap. It is found, and its neighbour alone stays. This class is
 * in the wheel's package to get buckets without first filling the heap.
 */
@JCStressTest
@State
@Outcome(id = "true, true, 1", expect = ACCEPTABLE, desc = "Removed, from the bucket or from the heap")
public class WheelCancelAgainstPour {
    @SuppressWarnings("NullAway") // Only a timer that runs or ends calls its owner.
    private static final TimerOwner NO_OWNER = null;

    private final TimerWheel<TimedTask<?>> wheel = new TimerWheel<>(0);
    private final long deadline = TimedTask.deadlineAfter(1, TimeUnit.HOURS);
    private final TimedTask<?> cancelled = new TimedTask<>(() -> 1, deadline, NO_OWNER);
    private final TimedTask<?> neighbour = new TimedTask<>(() -> 2, deadline, NO_OWNER);

    public WheelCancelAgainstPour() {
        wheel.add(cancelled);
        wheel.add(neighbour);
    }

    @Actor
    public void canceller(ZZI_Result result) {
        result.r1 = wheel.remove(cancelled);
    }

    /** A look at the head pours the bucket that it finds there. */
    @Actor
    public void pourer() {
        wheel.peek();
    }

    @Arbiter
    public void rest(ZZI_Result result) {
        result.r2 = neighbour.equals(wheel.peek());
        result.r3 = wheel.size();
    }
}
