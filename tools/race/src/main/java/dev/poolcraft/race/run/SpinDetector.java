package dev.poolcraft.race.run;

import java.util.BitSet;

/**
 * Notices that a thread is going round a loop, so that it is neither explored nor left to run for ever.
 *
 * <p>A spinner gives way after each short turn. A loop that counts its rounds may end by itself, so it can be given a
 * long turn, in which the steps that it repeats are not counted.
 */
final class SpinDetector {

    private static final int HINTS_PER_TURN = 300;
    private static final int STEPS_PER_TURN = 2_000;

    // A thread is suspected of spinning from a hint until some steps after, or once it has long not blocked.
    private static final int STEPS_AFTER_HINT = 20;
    private static final int STEPS_WITHOUT_BLOCKING = 250;

    // Just above the bounds that people write. A loop that watches the clock is most likely bounded by that.
    private static final int MOST_ROUNDS = 1_100_000;
    private static final int MOST_ROUNDS_ON_THE_CLOCK = 11_000;

    /** Whether it has spun through a whole turn since any thread last blocked or ended. */
    boolean stalled;

    /** In all its long turns of this run. */
    int totalRounds;

    private final BitSet sitesSeenWhileSuspected = new BitSet();
    private int suspectedUntil;
    private int steps;
    private int turns;
    private int turnStart;
    private int hints;
    private boolean readClock;
    private boolean counts;

    // The rounds spent in long turns since it last blocked, and where the present long turn ends; 0 in a short one.
    private int rounds;
    private int lastRound;

    /** Counts a step, and says whether it only repeats one from an earlier round of a spin loop. */
    boolean repeats(Site site) {
        steps++;
        if (steps > suspectedUntil && steps <= STEPS_WITHOUT_BLOCKING) {
            sitesSeenWhileSuspected.clear();
            return false;
        }
        boolean seen = sitesSeenWhileSuspected.get(site.id());
        sitesSeenWhileSuspected.set(site.id());
        return seen;
    }

    /** Whether this step is one more round of a long turn. Any new step shows that the loop is over. */
    boolean spinsOn(Site site) {
        if (isInLongTurn() && (site.isNone() || !sitesSeenWhileSuspected.get(site.id()))) {
            startTurn();
        }
        return isInLongTurn() && !mustGiveWay();
    }

    /** Counts a call of {@code yield} or {@code onSpinWait}. */
    void hint() {
        hints++;
        suspectedUntil = steps + STEPS_AFTER_HINT;
    }

    /** Notes one more round of any loop. */
    void round(boolean loopCounts) {
        // Only the last part of a turn tells which loop it is stuck in.
        counts |= loopCounts && (hints > HINTS_PER_TURN / 2 || steps - turnStart > STEPS_PER_TURN / 2);
        if (isInLongTurn()) {
            rounds++;
            totalRounds++;
        }
    }

    void noteClockRead() {
        readClock = true;
        steps++;
    }

    boolean watchesClock() {
        return readClock;
    }

    boolean mustGiveWay() {
        return isInLongTurn()
                ? rounds >= Math.min(lastRound, mostRounds())
                : hints >= HINTS_PER_TURN || steps - turnStart >= STEPS_PER_TURN;
    }

    boolean isInFirstTurn() {
        return turns == 0;
    }

    boolean isInLongTurn() {
        return lastRound > 0;
    }

    boolean mayRunOut() {
        return (counts || isInLongTurn()) && rounds < mostRounds();
    }

    private int mostRounds() {
        return readClock ? MOST_ROUNDS_ON_THE_CLOCK : MOST_ROUNDS;
    }

    /** Starts a short turn for a thread that is still in its loop. */
    void startTurn() {
        turns++;
        hints = 0;
        turnStart = steps;
        readClock = false;
        counts = false;
        lastRound = 0;
    }

    /** Turns grow eightfold, so that a spinner does not use up all its rounds waiting for another's short spin. */
    void startLongerTurn() {
        startTurn();
        lastRound = Math.max(STEPS_PER_TURN, rounds * 8);
    }

    void startLongestTurn() {
        startTurn();
        lastRound = MOST_ROUNDS;
    }

    void reset() {
        steps = 0;
        suspectedUntil = 0;
        rounds = 0;
        startTurn();
        turns = 0;
    }
}
