package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZI_Result;

/** Of two producers, exactly one gets the last place. */
@JCStressTest
@State
@Outcome(
        id = {"true, false, 1", "false, true, 1"},
        expect = ACCEPTABLE,
        desc = "One was admitted")
public class QueueBound {
    private final BlockingQueue<Payload> queue = QueueKind.chosen().create(1);

    @Actor
    public void first(ZZI_Result result) {
        result.r1 = queue.offer(new Payload(1));
    }

    @Actor
    public void second(ZZI_Result result) {
        result.r2 = queue.offer(new Payload(2));
    }

    @Arbiter
    public void size(ZZI_Result result) {
        result.r3 = queue.size();
    }
}
