package dev.poolcraft;

import dev.poolcraft.executor.internal.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong in a pool, or an alert that something is about to.
 *
 * <p>Memory consistency: the record is immutable. What a task did before it threw happens-before its report.
 *
 * @param kind what happened
 * @param poolName the name of the pool
 * @param task the task, or the future that stands for it; null if no one task is concerned
 * @param cause what was thrown; for an alert, the stacks that explain it; null for a drop, unless the task expired
 * @param submittedFrom the stack of the call that submitted the task; empty without {@link PoolBuilder#traceSubmissions}
 */
public record Failure(
        Kind kind,
        String poolName,
        @Nullable Runnable task,
        @Nullable Throwable cause,
        List<StackTraceElement> submittedFrom) {

    /** Copies the stack. */
    public Failure {
        submittedFrom = List.copyOf(submittedFrom);
    }

    /** Creates a failure that does not say where its task was submitted. */
    public Failure(Kind kind, String poolName, @Nullable Runnable task, @Nullable Throwable cause) {
        this(kind, poolName, task, cause, List.of());
    }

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
        NO_THREAD("a thread could not be started"),

        /** Every thread waits for a future that only the pool can end, and this task is still queued: a deadlock. */
        STARVED("is queued, and every thread that could run it is waiting for it or for one like it"),

        /** A task has run for longer than {@link PoolBuilder#alertAfterRunning} allows. It goes on. */
        RAN_TOO_LONG("has run for too long"),

        /** A task has been queued for longer than {@link PoolBuilder#alertAfterWaiting} allows. It stays queued. */
        WAITED_TOO_LONG("has waited for too long"),

        /** A scheduler's {@code close} will not return until this timer, which is at least five seconds off, has run. */
        DELAYS_CLOSE("is not due for a long time, and close() is waiting for it");

        private final String phrase;

        Kind(String phrase) {
            this.phrase = phrase;
        }

        /** Returns whether this kind means that a task threw. */
        public boolean taskThrew() {
            return this == UNCAUGHT
                    || this == IN_FUTURE
                    || this == UNOBSERVED
                    || this == PERIODIC_STOPPED
                    || this == PERIODIC_CONTINUES;
        }
    }

    /** Returns a line for a log. It leaves out the cause. */
    @Override
    public String toString() {
        return poolName + ": " + (task == null ? "" : Text.of(task) + " ") + kind.phrase;
    }
}
