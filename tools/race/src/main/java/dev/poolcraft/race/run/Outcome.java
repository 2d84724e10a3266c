package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Branches;
import dev.poolcraft.race.schedule.Schedule;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a search keeps of a finished run. It holds none of the objects that the scenario made.
 *
 * @param contended the sites at which threads conflicted
 * @param switchPoints how many steps after the set-up could have been preempted
 * @param threadsTookSteps whether any thread but the test's body did something that is watched
 */
public record Outcome(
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
        boolean initialisedAClass,
        boolean followedSchedule,
        boolean threadsTookSteps) {

    public static Outcome of(Run run) {
        boolean threadsTookSteps = false;
        int spinRounds = 0;
        for (Fiber fiber : run.fibers()) {
            threadsTookSteps |= fiber.id > 0 && !fiber.site.isNone();
            spinRounds += fiber.spinning.totalRounds;
        }
        return new Outcome(
                run.cursor.schedule(),
                run.halt(),
                run.memory.firstRace() != null,
                run.cursor.branches,
                run.memory.contended(),
                run.steps(),
                run.switches,
                run.scheduler.switchPoints,
                spinRounds,
                run.fibers().size(),
                run.setUpEnded,
                run.initialisers.anyRan,
                run.followedSchedule(),
                threadsTookSteps);
    }

    public boolean passed() {
        return halt == null && !hasDataRace;
    }
}
