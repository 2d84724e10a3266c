package dev.poolcraft.ctl;

/** The life of a pool. It only ever moves down this list. */
@SuppressWarnings("EnumOrdinal") // The order is the meaning.
public enum RunState {
    /** Accepts tasks and runs them. */
    RUNNING,
    /** Accepts no more tasks, but runs those that are queued. */
    SHUTDOWN,
    /** Starts no queued task, and has interrupted those that are running. */
    STOP,
    /** Has no workers left; one thread is running the {@code terminated} hook. */
    TIDYING,
    /** The hook has returned. */
    TERMINATED;

    /** Returns whether this state is the given one or a later one. */
    public boolean isAtLeast(RunState other) {
        return ordinal() >= other.ordinal();
    }

    /**
     * Returns whether a pool may go from this state straight to the given one. A running pool can be shut down or
     * stopped, and one that is shut down can still be stopped. Only those two lead to TIDYING, and only TIDYING leads
     * to TERMINATED. Staying put is not a move.
     */
    public boolean canMoveTo(RunState next) {
        return switch (this) {
            case RUNNING -> next == SHUTDOWN || next == STOP;
            case SHUTDOWN -> next == STOP || next == TIDYING;
            case STOP -> next == TIDYING;
            case TIDYING -> next == TERMINATED;
            case TERMINATED -> false;
        };
    }
}
