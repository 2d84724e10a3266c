package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.executor.TaskFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A waiter arrives just as the future ends. A lost wake-up is a hang. */
@JCStressTest
@State
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The waiter got the value, with its content")
public class FutureWakeUp {
    private final TaskFuture<Payload> future = new TaskFuture<>(() -> new Payload(1));

    @Actor
    public void runner() {
        future.run();
    }

    @Actor
    public void waiter(I_Result result) {
        result.r1 = Unchecked.call(future::get).content;
    }
}
