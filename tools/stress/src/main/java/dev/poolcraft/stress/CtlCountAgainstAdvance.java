package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.LLL_Result;

/** A change of state and a change of count never undo each other. */
@JCStressTest
@State
@Outcome(id = "true, SHUTDOWN, 2", expect = ACCEPTABLE, desc = "Counted before the shutdown")
@Outcome(id = "false, SHUTDOWN, 1", expect = ACCEPTABLE, desc = "Refused")
public class CtlCountAgainstAdvance {
    private final Ctl ctl = new Ctl(RunState.RUNNING, 1);

    @Actor
    public void starter(LLL_Result result) {
        Ctl.Snapshot seen = ctl.read();
        result.r1 = seen.isRunning() && ctl.tryAddWorker(seen);
    }

    @Actor
    public void closer() {
        ctl.advanceTo(RunState.SHUTDOWN);
    }

    @Arbiter
    public void end(LLL_Result result) {
        result.r2 = ctl.state();
        result.r3 = ctl.workerCount();
    }
}
