package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Kind;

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
        if (event.kind() == Kind.RACING_ACCESS) {
            return UNUSUAL;
        }
        return switch (event.action()) {
            case RUN_LINE, GET_ANSWER, TAKE_TURN, END -> NONE;
            case ENTER_MONITOR, LOCK, ACQUIRE_OR_RELEASE -> LOCKING;
            case CALL_TEST_METHOD -> UNSHARED;
            case READ, WRITE, OTHER_CALL -> ofAccess(event);
            case CALL_TEST_LAMBDA, CALL_TEST_LAMBDA_AGAIN, PRINT, WAKE, TIME_OUT, SPIN, SPIN_ON -> SHARED_READ;
            case WAKE_ANOTHER -> SHARED_CHANGE;
            case CATCH, WAKE_SPURIOUSLY, MISHAP, DIE, OTHER_REMARK -> UNUSUAL;
        };
    }

    /**
     * Decides what is said beside a line that did more than fits.
     * A helper's answer, and a task's second call, go before other reads.
     */
    static int ofWords(TraceEvent event) {
        return switch (event.action()) {
            case GET_ANSWER, CALL_TEST_LAMBDA_AGAIN -> TELLING_READ;
            default -> of(event);
        };
    }

    private static int ofAccess(TraceEvent event) {
        if (!event.contended()) {
            return event.changes().isEmpty() ? UNSHARED : UNSHARED_CHANGE;
        }
        return event.dataChanges().isEmpty() ? SHARED_READ : SHARED_CHANGE;
    }
}
