package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.executor.TaskFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Whoever finds a future done gets its value, and sees what the task wrote. */
@JCStressTest
@State
@Outcome(id = "-1", expect = ACCEPTABLE, desc = "Not done yet")
@Outcome(id = "1", expect = ACCEPTABLE, desc = "Done, with the content")
public class FuturePublication {
    private final TaskFuture<Payload> future = new TaskFuture<>(() -> new Payload(1));

    @Actor
    public void runner() {
        future.run();
    }

    @Actor
    public void reader(I_Result result) {
        result.r1 = future.isDone() ? Unchecked.call(future::get).content : -1;
    }
}
