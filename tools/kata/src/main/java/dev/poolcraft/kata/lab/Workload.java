package dev.poolcraft.kata.lab;

import java.util.List;

/**
 * A pool, and what happens to it. Times are in milliseconds.
 *
 * @param arrivals when each task is submitted; the first is task 1
 * @param delay how long after its arrival a task is due
 * @param failEvery every task whose number is a multiple of this throws; 0 for none
 * @param actions in order of time
 */
public record Workload(
        PoolSettings pool, List<Integer> arrivals, int taskTime, int delay, int failEvery, List<Action> actions) {
    static final int MAX_TASKS = 1000;

    /** A run is cut off after this long. */
    static final int MAX_MILLIS = 30_000;

    /** Something done to the pool from outside. Its arguments are the task to cancel, or the new core and maximum sizes. */
    record Action(int time, Kind kind, int first, int second) {
        enum Kind {
            CANCEL,
            RESIZE,
            SHUTDOWN,
            SHUTDOWN_NOW
        }
    }
}
