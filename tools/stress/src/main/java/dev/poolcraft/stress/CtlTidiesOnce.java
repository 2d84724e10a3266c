package dev.poolcraft.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** The last two workers leave together, and exactly one of them gets to tidy. */
@JCStressTest
@State
@Outcome(
        id = {"true, false", "false, true"},
        expect = ACCEPTABLE,
        desc = "One tidies")
public class CtlTidiesOnce {
    private final Ctl ctl = new Ctl(RunState.SHUTDOWN, 2);

    @Actor
    public void first(ZZ_Result result) {
        result.r1 = leave();
    }

    @Actor
    public void second(ZZ_Result result) {
        result.r2 = leave();
    }

    private boolean leave() {
        ctl.removeWorker();
        return ctl.tryTidy(ctl.read());
    }
}
