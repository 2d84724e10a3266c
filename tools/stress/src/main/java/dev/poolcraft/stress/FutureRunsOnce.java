package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.executor.TaskFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Two threads run one future, and its task is called once. */
@JCStressTest
@State
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Called once")
public class FutureRunsOnce {
    private final AtomicInteger calls = new AtomicInteger();
    private final TaskFuture<Integer> future = new TaskFuture<>(calls::incrementAndGet);

    @Actor
    public void first() {
        future.run();
    }

    @Actor
    public void second() {
        future.run();
    }

    @Arbiter
    public void count(I_Result result) {
        result.r1 = calls.get();
    }
}
