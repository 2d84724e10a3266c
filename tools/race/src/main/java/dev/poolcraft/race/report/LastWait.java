package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Why a thread went to sleep in the reader's code: the last such wait that never ended, or else the last of all.
 *
 * @param reader the row of the same thread that holds the last shared {@code read} before the wait
 * @param writer the row that last changed what it read, if the trace has one
 */
record LastWait(Row waiter, Row reader, TraceEvent read, Optional<Row> writer) {

    static Optional<LastWait> of(RaceTrace trace, List<Row> rows) {
        Predicate<TraceEvent> isSharedRead = event -> event.variable() >= 0
                && event.kind() != TraceEvent.Kind.REMARK
                && !trace.variables().get(event.variable()).lock()
                && Weight.of(event) == Weight.SHARED_READ;
        Predicate<Row> waits = row -> row.place.inFocus() && row.blocked != null && row.blocked.awaits() < 0;
        return last(rows.stream().filter(waits.and(row -> row.stuck)))
                .or(() -> last(rows.stream().filter(waits)))
                .flatMap(waiter -> last(before(waiter, rows)
                                .filter(row -> row.thread == waiter.thread
                                        && row.events.stream().anyMatch(isSharedRead)))
                        .map(reader -> {
                            TraceEvent read = last(reader.events.stream().filter(isSharedRead))
                                    .orElseThrow();
                            Optional<Row> writer =
                                    last(before(reader, rows).filter(row -> changes(row, read.variable())));
                            return new LastWait(waiter, reader, read, writer);
                        }));
    }

    private static Stream<Row> before(Row row, List<Row> rows) {
        return rows.subList(0, rows.indexOf(row)).stream();
    }

    private static boolean changes(Row row, int variable) {
        return row.events.stream()
                .flatMap(event -> event.changes().stream())
                .anyMatch(change -> change.variable() == variable);
    }

    private static <T> Optional<T> last(Stream<T> items) {
        return items.reduce((earlier, later) -> later);
    }

    Stream<Row> rows() {
        return Stream.concat(Stream.of(waiter, reader), writer.stream());
    }
}
