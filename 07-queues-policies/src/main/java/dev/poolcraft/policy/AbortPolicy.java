package dev.poolcraft.policy;

import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.testkit.Gap;

/**
 * Tells the submitter that the pool refused its task. This is the default.
 *
 * <p>Memory consistency: it has no state. Pools may share one.
 */
public class AbortPolicy implements RejectionPolicy {
    /** Creates the policy. */
    public AbortPolicy() {}

    /** Throws the exception that {@link PoolView#refusal} returns. */
    @Override
    public void rejectedExecution(Runnable task, PoolView pool) {
        throw Gap.open("07.10");
    }
}
