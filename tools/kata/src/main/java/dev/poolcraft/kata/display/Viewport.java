package dev.poolcraft.kata.display;

import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.race.report.RaceReport;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/** The part of a terminal that a failure may fill, with its heading and its advice. */
public record Viewport(int columns, int rows) {
    /** For a terminal whose size is not known: 100 by 30, less a row for a result and one for the prompt. */
    public static final Viewport USUAL = new Viewport(RaceReport.WIDTH, 28);

    /** However little room is left, a failure keeps this many rows. */
    private static final int FEWEST_ROWS = 9;

    /** The failure between the other lines. It gives up rows, so that the first line stays on the screen. */
    public List<String> fit(List<String> above, Failure failure, List<String> below, Style style) {
        int room = rows - rowsOf(above) - rowsOf(below);
        List<String> lines = FailureText.lines(failure, style);
        int excess = rowsOf(lines) - room;
        RaceTrace trace = failure.trace();
        if (excess > 0) {
            lines = trace == null
                    ? withoutTheMiddle(lines, Math.max(FEWEST_ROWS, room))
                    : FailureText.lines(
                            failure.reporting(
                                    trace, (int) failure.message().lines().count() - excess),
                            style);
        }
        return Stream.of(above, lines, below).flatMap(List::stream).toList();
    }

    /** The start of a failure says what was expected, and its end what happened and where. */
    private List<String> withoutTheMiddle(List<String> lines, int room) {
        List<String> all = lines.stream()
                .flatMap(line -> AttributedString.fromAnsi(line).columnSplitLength(columns).stream())
                .map(AttributedString::toString)
                .toList();
        if (all.size() <= room) {
            return lines;
        }
        int half = (room - 1) / 2;
        List<String> kept = new ArrayList<>(all.subList(0, half));
        kept.add("[" + (all.size() - 2 * half) + " lines are left out here. './kata check --json' has them.]");
        kept.addAll(all.subList(all.size() - half, all.size()));
        return kept;
    }

    /** How many rows the lines take, once the terminal has wrapped them. */
    public int rowsOf(List<String> lines) {
        return lines.stream()
                .mapToInt(line -> 1 + (AttributedString.stripAnsi(line).length() - 1) / columns)
                .sum();
    }
}
