package dev.poolcraft.queue.internal;

/** How a periodic task's next deadline follows from its last run. */
public enum Cadence {
    /** One period after the last run ended. */
    FIXED_DELAY,
    /** One period after the last run was due, however late it was. Missed runs are made up in a burst. */
    FIXED_RATE,
    /** Like {@link #FIXED_RATE}, but runs whose time has already passed are skipped. */
    FIXED_RATE_SKIPPING;

    /**
     * Returns the deadline of the next run. All times are in nanoseconds, on a clock that may wrap round.
     *
     * @param lastDeadline when the run that has just ended was due
     * @param period positive
     * @param now when it ended
     */
    public long nextDeadline(long lastDeadline, long period, long now) {
        return switch (this) {
            case FIXED_DELAY -> now + period;
            case FIXED_RATE -> lastDeadline + period;
            case FIXED_RATE_SKIPPING -> {
                long missedBeats = Math.max(0, now - lastDeadline - 1) / period;
                yield lastDeadline + (missedBeats + 1) * period;
            }
        };
    }
}
