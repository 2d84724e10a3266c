package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.advice.Diagnosis;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.grade.Grade.Mark;
import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.player.Player;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.race.trace.RaceTrace;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A page for each learner, made from their grade alone, so that it can be sent to them as it is. */
final class FeedbackPages {
    private static final int LONGEST_NAME = 60;

    private record Line(Check check, MarkStyle style, boolean explained) {}

    private record Explanation(
            List<Check> checks, String title, List<Diagnosis.Mistake> mistakes, String text, String player) {}

    private record Page(Grade grade, @Nullable Movement movement, List<Line> lines, List<Explanation> explanations) {}

    private final Path folder;
    private final Set<String> fileNames = new HashSet<>();

    FeedbackPages(Path folder) {
        this.folder = folder;
    }

    /** Returns the name of the file. */
    String write(Grade grade, @Nullable Movement movement) throws IOException {
        // A kata that does not compile fails each of its steps in the same way, which is said once.
        Map<Failure, List<Mark>> failures = new LinkedHashMap<>();
        List<Line> lines = new ArrayList<>();
        for (Mark mark : grade.marks()) {
            MarkStyle style = MarkStyle.of(mark);
            boolean explained = style == MarkStyle.FAILED || style == MarkStyle.BROKEN;
            if (explained) {
                failures.computeIfAbsent(mark.failure(), key -> new ArrayList<>())
                        .add(mark);
            }
            if (mark.isStep() || explained) {
                lines.add(new Line(mark.check(), style, explained));
            }
        }
        List<Explanation> explanations = failures.entrySet().stream()
                .map(failure -> explain(failure.getKey(), failure.getValue()))
                .toList();
        boolean hasRace = failures.keySet().stream().anyMatch(failure -> failure.trace() != null);
        String fileName = unusedFileName(grade.name());
        try (Writer page = Reports.writerFor(folder.resolve(fileName))) {
            page.write(new StaticPage("Feedback for " + grade.name(), hasRace ? List.of(Player.script()) : List.of())
                    .render("grade/feedback", new Page(grade, movement, lines, explanations)));
        }
        return fileName;
    }

    private static Explanation explain(Failure failure, List<Mark> marks) {
        List<Check> checks = marks.stream().map(Mark::check).toList();
        RaceTrace trace = failure.trace();
        return new Explanation(
                checks,
                checks.size() == 1
                        ? checks.get(0).toString()
                        : checks.stream().map(Check::id).collect(Collectors.joining(", ")),
                marks.get(0).mistakes(),
                String.join("\n", FailureText.lines(failure, Style.PLAIN)),
                trace == null ? "" : Player.html(trace));
    }

    /** In lower case, since some file systems take Ann and ann for one file. */
    private String unusedFileName(String learner) {
        String letters =
                StringUtils.stripAccents(learner).toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "-");
        String start = letters.codePoints()
                .limit(LONGEST_NAME)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        String stem = StringUtils.defaultIfEmpty(StringUtils.strip(start, "-"), "learner");
        String name = stem + ".html";
        for (int number = 2; !fileNames.add(name); number++) {
            name = stem + "-" + number + ".html";
        }
        return name;
    }
}
