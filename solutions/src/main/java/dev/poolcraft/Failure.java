package dev.poolcraft;

import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong in a pool.
 *
 * @param kind what happened
 * @param poolName the name of the pool
 * @param task the task, or the future that stands for it; null if no one task is concerned
 * @param cause what was thrown; null for a task that was dropped
 */
public record Failure(
        Kind kind,
        String poolName,
        @Nullable Runnable task,
        @Nullable Throwable cause) {

    /** What can go wrong. */
    public enum Kind {
        /** A task given to {@code execute} threw. That ends its thread, whose uncaught exception handler hears too. */
        UNCAUGHT("threw, and ended its thread"),

        /** A task threw, and its future holds the failure for whoever calls {@code get}. */
        IN_FUTURE("threw; its future holds the failure"),

        /** A task given to a scheduler's {@code execute} threw. Nothing else will tell of it. */
        UNOBSERVED("threw; nobody holds its future"),

        /** A periodic task threw, and has stopped. */
        PERIODIC_STOPPED("threw; it will not run again"),

        /** A periodic task threw, and goes on. */
        PERIODIC_CONTINUES("threw; it will run again"),

        /** The pool dropped a task unstarted, and cancelled it if it was a future. */
        DROPPED("was dropped unstarted"),

        /** A thread could not be made or started. */
        NO_THREAD("a thread could not be started");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }
    }

    /** Returns a line for a log. It leaves out the cause. */
    @Override
    public String toString() {
        return poolName + ": " + (task == null ? "" : task + " ") + kind.phrase;
    }
}
