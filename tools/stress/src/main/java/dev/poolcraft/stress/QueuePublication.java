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
    private final BlockingQueue<Parcel> queue = QueueKind.chosen().create(1);
    private final Parcel parcel = new Parcel(0);

    @Actor
    public void producer() {
        parcel.content = 1;
        queue.add(parcel);
    }

    @Actor
    public void consumer(I_Result result) {
        result.r1 = Parcel.contentOf(queue.poll());
    }
}
