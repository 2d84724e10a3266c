package dev.poolcraft.kata.export;

import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.lesson.Block;
import dev.poolcraft.kata.lesson.Lesson;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A lesson's file of answers and hints, for an edition with a planted bug. The usual hints outline the right code, and
 * the answers name each step's usual mistake, so either would point at the bug. Every finished step loses them alike.
 */
final class ExamHints {
    private static final Pattern HINT_HEADING = Pattern.compile("\\S+ hint ([123])");

    private static final List<String> HINTS = List.of(
            "This step is written already. If its test fails, read the test's name and message: which promise is broken?",
            "If the report shows a schedule, follow it row by row. At each change of thread, ask what the thread that was"
                    + " stopped had seen, and whether that is still true when it goes on.",
            "Read the Javadoc of each method in the report, one sentence at a time, and find the line that keeps each"
                    + " promise. Make the smallest change that keeps the one for which you find none.");
    private static final String NO_ANSWER = "This edition has a bug for you to find, so it leaves this answer out.";

    private ExamHints() {}

    /** @param open the steps that keep their entries, since the bug is in none of them */
    static String of(String hints, List<Step> open) {
        List<String> kept = new ArrayList<>();
        boolean withheld = false;
        for (Block block : Block.parse(hints).children()) {
            if (block.isHeading() && block.level() <= Lesson.ENTRY_LEVEL) {
                kept.add(block.markdown());
                withheld = block.level() == Lesson.ENTRY_LEVEL
                        && open.stream().noneMatch(step -> block.text().startsWith(step.id() + " "));
                if (withheld) {
                    Matcher hint = HINT_HEADING.matcher(block.text());
                    kept.add(hint.matches() ? HINTS.get(Integer.parseInt(hint.group(1)) - 1) : NO_ANSWER);
                }
            } else if (!withheld) {
                kept.add(block.markdown());
            }
        }
        return String.join("\n\n", kept) + "\n";
    }
}
