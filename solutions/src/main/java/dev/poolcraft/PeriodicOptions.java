package dev.poolcraft;

/**
 * How a scheduler treats its periodic tasks.
 *
 * @param keepGoingAfterFailure whether a task that throws runs again; the failure is reported either way
 * @param skipMissedRuns whether a fixed-rate task that has fallen behind leaves out the runs that it missed
 */
record PeriodicOptions(boolean keepGoingAfterFailure, boolean skipMissedRuns) {
    static final PeriodicOptions DEFAULT = new PeriodicOptions(false, false);
}
