package dev.poolcraft.race.report;

import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A trace as a terminal shows it: what happened, the rows that matter, how to replay it, and the promise that broke. */
public final class RaceReport {

    public static final int WIDTH = 100;

    /** Leaves room, on a screen of 30 lines, for a heading above the report and for advice below it. */
    public static final int HEIGHT = 20;

    /** However little room is left, a table may take this many lines. */
    private static final int SHORTEST_TABLE = 8;

    /** Trying a row lays the table out again, so only the best are tried. */
    private static final int ROWS_TRIED_FOR_EACH_LINE = 2;

    private static final int LONGEST_SEEN = 3;

    /** The promise may be the message of an assertion, which can be very long. */
    private static final int LONGEST_PROMISE = 12;

    private static final Pattern WRAPPED_LINE =
            Pattern.compile("\\S.{0," + (WIDTH - 1) + "}(?=\\s|$)|\\S{" + WIDTH + "}");

    private RaceReport() {}

    public static String of(RaceTrace trace) {
        return of(trace, HEIGHT);
    }

    /** The report in at most so many lines, unless the promise itself is too long for that. */
    public static String of(RaceTrace trace, int height) {
        List<String> lines = new ArrayList<>(wrap(Story.of(trace)));
        List<String> ending = new ArrayList<>(wrap(replay(trace)));
        Ending end = trace.ending();
        // The story of a data race has named it already.
        if (!end.seen().isEmpty() && end.kind() != Ending.Kind.DATA_RACE) {
            wrap("Seen: " + end.seen()).stream().limit(LONGEST_SEEN).forEach(ending::add);
        }
        wrap("Broken promise: " + end.promise()).stream().limit(LONGEST_PROMISE).forEach(ending::add);
        lines.addAll(table(trace, Math.max(SHORTEST_TABLE, height - lines.size() - ending.size())));
        lines.addAll(ending);
        return String.join("\n", lines);
    }

    private static String replay(RaceTrace trace) {
        return "--- To debug this order: -Drace.replay=" + trace.test() + ":" + trace.schedule();
    }

    private static List<String> table(RaceTrace trace, int height) {
        List<Row> rows = new ArrayList<>(Rows.ofSetUp(trace));
        rows.addAll(Rows.of(trace));
        List<Row> ranked = Ranking.rank(trace, rows).stream()
                .limit((long) height * ROWS_TRIED_FOR_EACH_LINE)
                .toList();
        Set<Row> kept = new HashSet<>();
        // The most telling wait always shows the line of the helper in which it happens.
        Set<Row> expanded = ranked.stream()
                .filter(row -> row.place.inFocus() && (row.blocked != null || row.has(TraceEvent.Kind.REMARK)))
                .limit(1)
                .collect(Collectors.toCollection(HashSet::new));
        // First the rows, and then, with the room that is left, the lines of the helpers that they called.
        for (Set<Row> growing : List.of(kept, expanded)) {
            for (Row row : ranked) {
                if (growing.add(row)
                        && new Table(trace, rows, kept, expanded).lines().size() > height) {
                    growing.remove(row);
                }
            }
        }
        return kept.isEmpty() ? List.of() : new Table(trace, rows, kept, expanded).lines();
    }

    private static List<String> wrap(String text) {
        return WRAPPED_LINE.matcher(text).results().map(MatchResult::group).toList();
    }
}
