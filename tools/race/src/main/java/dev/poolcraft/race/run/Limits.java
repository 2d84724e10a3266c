package dev.poolcraft.race.run;

import dev.poolcraft.race.trace.Action;

/** How far one run may go. All limits are counts, so a verdict never depends on the machine's speed. */
final class Limits {

    static final int MOST_FIBERS = 256;

    private static final int MOST_STEPS = 100_000;

    /** Rounds of loops that contain no step, such as a loop on a stale local variable. */
    private static final int MOST_SILENT_ROUNDS = 20_000_000;

    /** The limit that was passed, such as "100,000 steps", or nothing. */
    String passed = "";

    private final Run run;
    private int stepsLeft = MOST_STEPS;
    private int silentRounds;

    Limits(Run run) {
        this.run = run;
    }

    void checkThreads(int started) {
        if (started >= MOST_FIBERS) {
            throw exceed(MOST_FIBERS + " threads");
        }
    }

    void countStep() {
        silentRounds = 0;
        if (--stepsLeft < 0) {
            throw exceed("100,000 steps");
        }
    }

    /** Notes a step that does not count: a winner's, or a repeat in a spinner's long turn. */
    void freeStep() {
        silentRounds = 0;
    }

    void refundStep() {
        stepsLeft++;
    }

    void countRound(Fiber fiber) {
        if (++silentRounds > MOST_SILENT_ROUNDS) {
            run.trace.remark(fiber, Action.OTHER_REMARK, "loops");
            throw exceed("20 million rounds of a loop that shares nothing");
        }
    }

    private Discarded exceed(String limit) {
        passed = limit;
        return run.pastLimit();
    }
}
