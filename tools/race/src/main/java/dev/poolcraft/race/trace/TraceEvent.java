package dev.poolcraft.race.trace;

import java.util.List;

/**
 * One thing that a thread did.
 *
 * @param kind that of its action, unless it is an access of the data race
 * @param words for people only, such as "reads count -> 1", "writes count = 2" or "queue.offer -> false"
 * @param variable the one that it used, or -1
 * @param contended whether another thread used that variable too, and one of them wrote it
 * @param changes what the shared state held before and after
 * @param statuses the threads whose status is different afterwards
 * @param choices what the scheduler could have done instead, just before this event
 */
public record TraceEvent(
        int thread,
        Kind kind,
        Action action,
        int place,
        String words,
        int variable,
        boolean contended,
        List<Change> changes,
        List<ThreadStatus> statuses,
        List<Choice> choices) {

    /** The changes other than a lock's being taken or released. */
    public List<Change> dataChanges() {
        return changes.stream()
                .filter(change -> change.effect() != Effect.TAKES_LOCK && change.effect() != Effect.RELEASES_LOCK)
                .toList();
    }

    /** What sort of thing it was. */
    public enum Kind {
        /** It ran a line that uses nothing shared, or a helper gave that line the answer in its words. */
        LINE,
        /** It started, went on or ended. */
        TURN,
        READ,
        WRITE,
        /** One of the two accesses of the data race with which the trace ends. */
        RACING_ACCESS,
        /** A call on an atomic, a lock, a collection or a thread. */
        CALL,
        /** The code under test called the test's own code, such as a task. */
        CALLBACK,
        CAUGHT,
        PRINTED,
        /** It woke or timed out, or the scenario marked a step. */
        REMARK
    }

    /** A variable's value on each side of an event. */
    public record Change(int variable, String before, String after, Effect effect) {}

    /** What a change amounts to. */
    public enum Effect {
        SETS_VALUE,
        SETS_INTERRUPT_FLAG,
        TAKES_LOCK,
        RELEASES_LOCK
    }

    /**
     * Another way to go on.
     *
     * @param action what is done to the thread, such as "run" or "time out"
     * @param schedule the schedule that is the same so far, and then makes this choice
     */
    public record Choice(int thread, String action, String schedule) {}
}
