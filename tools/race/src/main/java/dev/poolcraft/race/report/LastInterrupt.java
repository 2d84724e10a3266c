package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent.Change;
import dev.poolcraft.race.trace.TraceEvent.Effect;
import java.util.List;
import java.util.Optional;

/** If the promise that broke is about an interrupt, the step that last set or cleared a thread's flag. */
record LastInterrupt(Row row, Change change) {

    static Optional<LastInterrupt> of(RaceTrace trace, List<Row> rows) {
        if (!trace.ending().promise().contains("interrupt")) {
            return Optional.empty();
        }
        return rows.stream()
                .flatMap(row -> row.events.stream()
                        .flatMap(event -> event.changes().stream())
                        .filter(change -> change.effect() == Effect.SETS_INTERRUPT_FLAG)
                        .map(change -> new LastInterrupt(row, change)))
                // A test clears a flag only in order to look at it.
                .filter(found -> found.sets() || found.row.line.role() != Frame.Role.TEST)
                .reduce((earlier, later) -> later);
    }

    boolean sets() {
        return change.after().equals("true");
    }
}
