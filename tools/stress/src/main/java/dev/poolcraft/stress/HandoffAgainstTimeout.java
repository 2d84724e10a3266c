package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.queue.HandoffQueue;
import java.util.concurrent.TimeUnit;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZI_Result;

/** An offer to a consumer that is just giving up is either received or refused. */
@JCStressTest
@State
@Outcome(id = "true, 1", expect = ACCEPTABLE, desc = "Handed over")
@Outcome(id = "false, -1", expect = ACCEPTABLE, desc = "Missed, and both sides know")
public class HandoffAgainstTimeout {
    private final HandoffQueue<Payload> queue = new HandoffQueue<>();

    @Actor
    public void producer(ZI_Result result) {
        result.r1 = Unchecked.call(() -> queue.offer(new Payload(1), 1, TimeUnit.MICROSECONDS));
    }

    @Actor
    public void consumer(ZI_Result result) {
        result.r2 = Unchecked.call(() -> Payload.contentOf(queue.poll(1, TimeUnit.MICROSECONDS)));
    }
}
