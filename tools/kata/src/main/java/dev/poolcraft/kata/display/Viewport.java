package dev.poolcraft.kata.display;

import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.race.report.RaceReport;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.List;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;

/** The part of a terminal that a failure may fill, with its heading and its advice. */
public record Viewport(int columns, int rows) {
    /** For a terminal whose size is not known: 100 by 30, less a row for a result and one for the prompt. */
    public static final Viewport USUAL = new Viewport(RaceReport.WIDTH, 28);

    /** The failure between the other lines. A race report gives up rows, so that the first line stays on the screen. */
    public List<String> fit(List<String> above, Failure failure, List<String> below, Style style) {
        List<String> lines = join(above, FailureText.lines(failure, style), below);
        int excess = rowsOf(lines) - rows;
        RaceTrace trace = failure.trace();
        if (trace == null || excess <= 0) {
            return lines;
        }
        Failure shorter =
                failure.reporting(trace, (int) failure.message().lines().count() - excess);
        return join(above, FailureText.lines(shorter, style), below);
    }

    /** How many rows the lines take, once the terminal has wrapped them. */
    public int rowsOf(List<String> lines) {
        return lines.stream()
                .mapToInt(line -> 1 + (AttributedString.stripAnsi(line).length() - 1) / columns)
                .sum();
    }

    private static List<String> join(List<String> above, List<String> middle, List<String> below) {
        return Stream.of(above, middle, below).flatMap(List::stream).toList();
    }
}
