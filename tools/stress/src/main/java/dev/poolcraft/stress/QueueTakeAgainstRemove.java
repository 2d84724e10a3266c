package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import java.util.concurrent.BlockingQueue;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZI_Result;

/** An element goes to a consumer or to a remover, never to both, and is counted out once. */
@JCStressTest
@State
@Outcome(id = "true, false, 0", expect = ACCEPTABLE, desc = "Taken")
@Outcome(id = "false, true, 0", expect = ACCEPTABLE, desc = "Removed")
public class QueueTakeAgainstRemove {
    private final BlockingQueue<Payload> queue = QueueKind.chosen().create(1);
    private final Payload payload = new Payload(1);

    public QueueTakeAgainstRemove() {
        queue.add(payload);
    }

    @Actor
    public void consumer(ZZI_Result result) {
        result.r1 = queue.poll() != null;
    }

    @Actor
    public void remover(ZZI_Result result) {
        result.r2 = queue.remove(payload);
    }

    @Arbiter
    public void size(ZZI_Result result) {
        result.r3 = queue.size();
    }
}
