package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A consumer that gets an element sees what the producer wrote before it offered it. */
@JCStressTest
@State
@Outcome(id = "-1", expect = ACCEPTABLE, desc = "The consumer came first")
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The consumer saw the content")
public class QueuePublication {
    private final BlockingQueue<Payload> queue = QueueKind.chosen().create(1);
    private final Payload payload = new Payload(0);

    @Actor
    public void producer() {
        payload.content = 1;
        queue.add(payload);
    }

    @Actor
    public void consumer(I_Result result) {
        result.r1 = Payload.contentOf(queue.poll());
    }
}
