package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.ThreadStatus;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one thread did on one of its own lines, in one go, and what then became of it. */
final class Row {

    /** Stands for the thread of a row that shows a line of the set-up. */
    static final int SET_UP = -1;

    final int thread;
    final Place place;

    /** The place's own line. */
    final Frame line;

    /** The text of that line, or an empty string if its source was not found. */
    final String source;

    final List<TraceEvent> events = new ArrayList<>();

    /** The thread's status, if it blocked here. */
    @Nullable
    ThreadStatus blocked;

    /** Whether the thread was still blocked here when the run ended. */
    boolean stuck;

    /** Whether another thread went next, although this one could have gone on. */
    boolean preempted;

    /** Where a thread that was preempted takes its next step. */
    @Nullable
    Place next;

    /** Whether this is the first row of a thread since it was preempted. */
    boolean resumes;

    Row(RaceTrace trace, int thread, Place place) {
        this.thread = thread;
        this.place = place;
        this.line = place.ownLine().orElseThrow();
        this.source = trace.text(line).strip();
    }

    /** That of its most telling event. */
    int weight() {
        return events.stream().mapToInt(Weight::of).max().orElse(Weight.NONE);
    }

    /** Whether it is only the end of a block or of a method. */
    boolean isClosingBrace() {
        return blocked == null
                && !events.isEmpty()
                && events.stream().allMatch(event -> event.kind() == Kind.LINE)
                && source.equals("}");
    }

    boolean spins() {
        return events.stream().anyMatch(event -> event.action().spins());
    }

    boolean has(Kind kind) {
        return events.stream().anyMatch(event -> event.kind() == kind);
    }
}
