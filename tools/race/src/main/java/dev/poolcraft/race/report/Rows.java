package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.ThreadStatus;
import dev.poolcraft.race.trace.ThreadStatus.State;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Groups a trace's events into rows, and marks where a thread blocked or was preempted. */
final class Rows {

    private Rows() {}

    /**
     * Rows for a race in which none of the reader's code runs: then the mistake is in how their code put the objects
     * together. These are its lines that create an object of a class which takes part.
     */
    static List<Row> ofSetUp(RaceTrace trace) {
        if (trace.events().stream().anyMatch(event -> trace.placeOf(event).inFocus())) {
            return List.of();
        }
        List<String> creations = trace.frames()
                .map(frame -> "new " + frame.fileName().replace(".java", "("))
                .distinct()
                .toList();
        return trace.setUp().stream()
                .filter(line -> creations.stream().anyMatch(trace.text(line)::contains))
                .sorted(Comparator.comparing(Frame::file).thenComparing(Frame::line))
                .map(line -> new Row(trace, Row.SET_UP, new Place(List.of(line), 0, true)))
                .toList();
    }

    /** Every row of a trace, in order. Threads that never moved after the set-up come first. */
    static List<Row> of(RaceTrace trace) {
        List<Row> rows = new ArrayList<>();
        Map<Integer, ThreadStatus> statuses = new HashMap<>();
        Map<Integer, Row> latest = new HashMap<>();
        trace.start().forEach(status -> statuses.put(status.thread(), status));
        int running = -1;
        for (TraceEvent event : trace.events()) {
            Row former = latest.get(running);
            if (event.thread() != running && former != null) {
                ThreadStatus status = statuses.get(running);
                former.preempted = former.blocked == null && status != null && status.state() == State.READY;
            }
            running = event.thread();
            event.statuses().forEach(status -> statuses.put(status.thread(), status));
            if (event.kind() != Kind.TURN && !trace.placeOf(event).stack().isEmpty()) {
                latest.put(running, add(trace, event, latest.get(running), rows));
            }
            Row row = latest.get(running);
            ThreadStatus status = statuses.get(running);
            if (row != null && status != null && isBlockedInCode(status)) {
                row.blocked = status;
            }
        }
        statuses.values().forEach(status -> end(trace, status, latest.get(status.thread()), rows));
        movePreemptionsBack(rows);
        return rows;
    }

    /**
     * A preemption is best shown after the last step that mattered. If its turn had none, the thread has only been kept
     * from starting, which is no event.
     */
    private static void movePreemptionsBack(List<Row> rows) {
        for (int i = rows.size() - 1; i >= 0; i--) {
            Row row = rows.get(i);
            boolean startsTurn = i == 0 || rows.get(i - 1).thread != row.thread || rows.get(i - 1).blocked != null;
            int weight = row.weight();
            boolean tellsNothing = row.place.inFocus()
                    ? weight == Weight.NONE && (startsTurn || row.isClosingBrace())
                    : weight == Weight.NONE || weight == Weight.UNSHARED;
            if (row.preempted && tellsNothing) {
                rows.remove(i);
                if (!startsTurn) {
                    rows.get(i - 1).preempted = true;
                    rows.get(i - 1).next = row.next;
                }
            }
        }
    }

    private static boolean isBlockedInCode(ThreadStatus status) {
        return status.state() == State.BLOCKED && !status.waitsIn().isEmpty();
    }

    /** Adds the event to its thread's last row if it belongs there, and otherwise to a new one. */
    private static Row add(RaceTrace trace, TraceEvent event, @Nullable Row before, List<Row> rows) {
        Place place = trace.placeOf(event);
        Row row = before;
        if (row == null
                || !row.equals(rows.get(rows.size() - 1))
                || row.blocked != null
                || !row.place.fromOwnLine().equals(place.fromOwnLine())) {
            row = new Row(trace, event.thread(), place);
            rows.add(row);
            if (before != null && before.preempted) {
                row.resumes = true;
                before.next = place;
            }
        }
        row.events.add(event);
        return row;
    }

    /** Marks how the run left a thread. One that was blocked from the start gets its only row here. */
    private static void end(RaceTrace trace, ThreadStatus status, @Nullable Row last, List<Row> rows) {
        Place place = trace.places().get(trace.ending().lastPlaces().get(status.thread()));
        Row row = last;
        if (row == null && isBlockedInCode(status) && !place.stack().isEmpty()) {
            row = new Row(trace, status.thread(), place);
            row.blocked = status;
            rows.add(0, row);
        }
        if (row != null) {
            row.stuck = isBlockedInCode(status);
            row.next = row.preempted && !place.stack().isEmpty() ? place : null;
        }
    }
}
