package dev.poolcraft.race;

import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.run.Strand;
import dev.poolcraft.race.schedule.Branches;
import dev.poolcraft.race.schedule.Schedule;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a search keeps of a finished run. It holds none of the objects that the scenario made.
 *
 * @param contended the sites at which threads conflicted
 * @param threadsTookSteps whether any thread but the test's body did something that is watched
 */
record Outcome(
        Schedule schedule,
        @Nullable Halt halt,
        boolean hasDataRace,
        Branches branches,
        BitSet contended,
        int steps,
        int switches,
        int switchPoints,
        int spinRounds,
        int threads,
        boolean hasSetUp,
        boolean threadsTookSteps) {

    static Outcome of(Run run) {
        boolean threadsTookSteps = false;
        for (Strand strand : run.strands()) {
            threadsTookSteps |= strand.id > 0 && strand.site().id() != Site.NONE.id();
        }
        return new Outcome(
                run.schedule(),
                run.halt(),
                run.memory.firstRace() != null,
                run.branches(),
                run.memory.contended(),
                run.steps(),
                run.switches(),
                run.switchPoints(),
                run.spinRounds(),
                run.strands().size(),
                run.setUpEnded(),
                threadsTookSteps);
    }

    boolean passed() {
        return halt == null && !hasDataRace;
    }
}
