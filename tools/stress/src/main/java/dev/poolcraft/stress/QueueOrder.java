package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Two elements leave in the order in which they came, each once. The last number is what was left. */
@JCStressTest
@State
@Outcome(id = "-1, -1, 1", expect = ACCEPTABLE, desc = "Both polls came early")
@Outcome(
        id = {"1, -1, 2", "-1, 1, 2"},
        expect = ACCEPTABLE,
        desc = "One poll came early")
@Outcome(id = "1, 2, -1", expect = ACCEPTABLE, desc = "Both were taken")
public class QueueOrder {
    private final BlockingQueue<Payload> queue = QueueKind.chosen().create(2);

    @Actor
    public void producer() {
        queue.add(new Payload(1));
        queue.add(new Payload(2));
    }

    @Actor
    public void consumer(III_Result result) {
        result.r1 = Payload.contentOf(queue.poll());
        result.r2 = Payload.contentOf(queue.poll());
    }

    @Arbiter
    public void rest(III_Result result) {
        result.r3 = Payload.contentOf(queue.poll());
    }
}
