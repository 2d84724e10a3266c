package dev.poolcraft.testkit.race.run;

import java.util.BitSet;

/** Notices that a thread is going round a loop, so that it is neither explored nor left to run for ever. */
final class Spinning {

    // A thread may use up a short spin and go on to block; past these counts it must give way.
    private static final int HINTS_PER_TURN = 300;
    private static final int STEPS_PER_TURN = 2_000;

    private final BitSet loopSites = new BitSet();
    private int hints;
    private int steps;
    private boolean readClock;

    /** Counts a step, and says whether it only repeats one from an earlier round of a spin loop. */
    boolean repeats(Site site) {
        steps++;
        if (hints == 0) {
            return steps > STEPS_PER_TURN / 8;
        }
        boolean seen = loopSites.get(site.id());
        loopSites.set(site.id());
        return seen;
    }

    /** Counts a call of {@code yield} or {@code onSpinWait}. */
    void hint() {
        hints++;
    }

    void noteClockRead() {
        readClock = true;
        steps++;
    }

    boolean watchesClock() {
        return readClock;
    }

    boolean mustGiveWay() {
        return hints >= HINTS_PER_TURN || steps >= STEPS_PER_TURN;
    }

    /** Starts a new turn for a thread that is still in its loop. */
    void carryOn() {
        hints = Math.min(hints, 1);
        steps = hints == 0 ? STEPS_PER_TURN / 8 : 0;
        readClock = false;
    }

    void reset() {
        hints = 0;
        steps = 0;
        readClock = false;
        loopSites.clear();
    }
}
