package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event while it is being recorded. It is added before its operation, so its results are filled in later. */
public final class Event {

    public final Fiber fiber;
    public final Action action;

    /** The rewritten frames on the thread's stack, innermost first. */
    public final List<StackTraceElement> stack;

    /** The moves that the scheduler could have made just before it. */
    public final List<Move> moves = new ArrayList<>(0);

    final Site site;
    final String words;
    final List<Cell> cells = new ArrayList<>(1);

    /** What it read, wrote or returned, or nothing. */
    String value = "";

    /** The index of the variable that it used, or -1. */
    public int variable = -1;

    /** Null for a line that uses nothing shared. */
    public SharedState.@Nullable Snapshot after;

    Event(Fiber fiber, Action action, Site site, String words, List<StackTraceElement> stack) {
        this.fiber = fiber;
        this.action = action;
        this.site = site;
        this.words = words;
        this.stack = stack;
    }

    /** Such as "reads count -> 1", "writes count = 2" or "count.set(3)". */
    public String withValue() {
        if (value.isEmpty()) {
            return words;
        }
        if (action == Action.WRITE) {
            return words + " = " + value;
        }
        if (action.kind() == Kind.CALL && Site.isSetter(site.name())) {
            return words + "(" + value + ")";
        }
        // A map's put returns the old value, which after an arrow would be taken for the new one.
        boolean overwrites = action.kind() == Kind.CALL && site.name().equals("put") && !value.equals("null");
        return words + (overwrites ? " overwrites " : " -> ") + value;
    }

    /** Whether it used something that another thread used too. */
    public boolean conflicts() {
        return cells.stream().anyMatch(Cell::conflicted);
    }
}
