package dev.poolcraft.ctl;

import dev.poolcraft.testkit.Gap;

/**
 * How many workers a pool keeps, and for how long. The four values are checked against each other and replaced as a
 * whole, so no thread sees a new core size beside an old maximum.
 *
 * @param core the workers that are kept even when idle
 * @param maximum the most workers that the pool starts
 * @param keepAliveNanos how long a worker that may leave stays idle first
 * @param coreTimesOut whether the pool may shrink below the core size, down to no workers
 */
public record PoolLimits(int core, int maximum, long keepAliveNanos, boolean coreTimesOut) {
    /** Refuses limits that contradict each other. */
    public PoolLimits {
        validate(core, maximum, keepAliveNanos, coreTimesOut);
    }

    /**
     * Requires a core size of zero or more, a maximum of at least one and at least the core size, and a keep-alive of
     * zero or more. If core workers time out, the keep-alive must be above zero.
     *
     * @throws IllegalArgumentException with a message that holds the offending value
     */
    private static void validate(int core, int maximum, long keepAliveNanos, boolean coreTimesOut) {
        throw Gap.open("02.5");
    }

    /** Returns these limits with other sizes. */
    public PoolLimits withSizes(int newCore, int newMaximum) {
        return new PoolLimits(newCore, newMaximum, keepAliveNanos, coreTimesOut);
    }

    /** Returns these limits with another keep-alive. */
    public PoolLimits withKeepAliveNanos(long nanos) {
        return new PoolLimits(core, maximum, nanos, coreTimesOut);
    }

    /** Returns these limits with the core time-out on or off. */
    public PoolLimits withCoreTimesOut(boolean timesOut) {
        return new PoolLimits(core, maximum, keepAliveNanos, timesOut);
    }
}
