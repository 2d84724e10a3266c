package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.PoolInternals;
import dev.poolcraft.internal.futures.PoolFuture;
import dev.poolcraft.internal.futures.PoolFutures;
import java.util.concurrent.RunnableFuture;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A future ends as its waiter spins, or as it stops spinning and goes to sleep. A lost wake-up is a hang. */
@JCStressTest
@State
@Outcome(id = "1", expect = ACCEPTABLE, desc = "The waiter got the value, with its content")
public class SpinningFutureWakeUp {
    /** Shared, as in a pool, so that some waiters spin and others do not. */
    private static final PoolFutures FUTURES = PoolInternals.futures();

    private final RunnableFuture<Payload> future = PoolFuture.of(() -> new Payload(1), FUTURES);

    @Actor
    public void runner() {
        future.run();
    }

    @Actor
    public void waiter(I_Result result) {
        result.r1 = Unchecked.call(future::get).content;
    }
}
