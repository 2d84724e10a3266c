package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** The consumer may have to wait for an element, and the producer for room. A lost wake-up is a hang. */
@JCStressTest
@State
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "Both arrived, in order and with their content")
public class QueueWakeUp {
    private final BlockingQueue<Payload> queue = QueueKind.chosen().create(1);

    @Actor
    public void producer() {
        Unchecked.put(queue, new Payload(1));
        Unchecked.put(queue, new Payload(2));
    }

    @Actor
    public void consumer(II_Result result) {
        result.r1 = Unchecked.call(queue::take).content;
        result.r2 = Unchecked.call(queue::take).content;
    }
}
