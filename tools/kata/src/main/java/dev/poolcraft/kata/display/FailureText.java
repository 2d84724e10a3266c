package dev.poolcraft.kata.display;

import dev.poolcraft.kata.verdict.Failure;
import java.util.ArrayList;
import java.util.List;

/** A failure as a terminal shows it. */
public final class FailureText {
    private static final int MOST_PRINTED_LINES = 10;

    private FailureText() {}

    public static List<String> lines(Failure failure, Style style) {
        List<String> lines = new ArrayList<>();
        if (failure.test() != null) {
            lines.add(style.bad("Test: " + printable(failure.test())));
        }
        printable(failure.message()).lines().forEach(lines::add);
        failure.placesToShow().forEach(place -> lines.add((place.inTest() ? "  test " : "  at   ") + place));
        if (!failure.output().isBlank()) {
            List<String> printed = printable(failure.output()).lines().toList();
            lines.add("It printed:");
            printed.stream().limit(MOST_PRINTED_LINES).forEach(line -> lines.add("  | " + line));
            if (printed.size() > MOST_PRINTED_LINES) {
                lines.add("  | ...");
            }
        }
        return lines;
    }

    /** Takes out the control characters with which text could take over a terminal. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "");
    }
}
