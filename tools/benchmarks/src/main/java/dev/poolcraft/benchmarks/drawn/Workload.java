package dev.poolcraft.benchmarks.drawn;

import dev.poolcraft.executor.internal.Deadline;
import java.util.Optional;
import java.util.SplittableRandom;

/** Something to ask of a pool, drawn from a seed. Its {@code toString} describes it. */
sealed interface Workload permits TaskWorkload, TimerWorkload {

    /** Seeds take turns, so that any run of six has two of each kind. */
    enum Kind {
        TINY_TASKS,
        LONGER_TASKS,
        TIMERS
    }

    /** A workload on one contender, ready to run. */
    interface Trial extends AutoCloseable {
        /** Submits from the calling thread until the time is up, waits for that work to end, and returns how much it was. */
        long submitUntil(Deadline end, SplittableRandom random) throws InterruptedException;

        @Override
        void close();
    }

    static Workload draw(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Kind kind = Kind.values()[Math.floorMod(seed, Kind.values().length)];
        return kind == Kind.TIMERS ? TimerWorkload.draw(random) : TaskWorkload.draw(random, kind);
    }

    static int oneOf(SplittableRandom random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** Returns a number of which each order of magnitude in the range is as likely as any other. */
    static int logUniform(SplittableRandom random, int least, int most) {
        return (int) Math.round(Math.exp(random.nextDouble(Math.log(least), Math.log(most))));
    }

    Kind kind();

    int submitters();

    /** Returns nothing if the contender cannot run this workload. */
    Optional<Trial> on(Contender contender, double tokensANano);
}
