package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.TraceEvent;

/** How much an event helps to explain a failure. The constants go from the least telling to the most. */
final class Weight {
    static final int NONE = 0;
    static final int LOCKING = 1;
    static final int UNSHARED = 2;
    private static final int UNSHARED_CHANGE = 3;
    static final int SHARED_READ = 4;
    private static final int TELLING_READ = 5;
    static final int SHARED_CHANGE = 6;
    static final int UNUSUAL = 9;

    private Weight() {}

    static int of(TraceEvent event) {
        return switch (event.kind()) {
            case LINE, TURN -> NONE;
            case RACING_ACCESS, CAUGHT -> UNUSUAL;
            case REMARK -> event.spins() || event.words().matches("(wakes|times out)( -> .*)?") ? SHARED_READ : UNUSUAL;
            case CALLBACK -> event.words().contains("lambda") ? SHARED_READ : UNSHARED;
            case PRINTED -> SHARED_READ;
            case READ, WRITE, CALL -> ofAccess(event);
        };
    }

    /**
     * Decides what is said beside a line that did more than fits.
     * A helper's answer, and a task's second call, go before other reads.
     */
    static int ofWords(TraceEvent event) {
        return switch (event.kind()) {
            case LINE -> TELLING_READ;
            case CALLBACK -> event.words().endsWith("lambda (call 2)") ? TELLING_READ : of(event);
            default -> of(event);
        };
    }

    private static int ofAccess(TraceEvent event) {
        if (event.words().matches(".*\\b(signal|notify|unpark|interrupt)(All)?")) {
            return SHARED_CHANGE;
        }
        if (event.words().matches(".*\\b(lock|lockInterruptibly|unlock|acquire|release)|synchronized.*")) {
            return LOCKING;
        }
        if (!event.contended()) {
            return event.changes().isEmpty() ? UNSHARED : UNSHARED_CHANGE;
        }
        return event.dataChanges().isEmpty() ? SHARED_READ : SHARED_CHANGE;
    }
}
