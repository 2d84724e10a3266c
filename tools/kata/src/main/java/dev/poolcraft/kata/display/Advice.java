package dev.poolcraft.kata.display;

import dev.poolcraft.kata.advice.Diagnosis;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Place;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.WordUtils;

/**
 * Where to go next after a failure of the learner's own files. The terminal and the page both show it.
 *
 * @param notices about given code that has gone missing, and about edits to the reference
 * @param reading the part of the lesson that goes with the check
 */
public record Advice(List<String> notices, Diagnosis diagnosis, List<Target> targets, String reading) {
    private static final String INDENT = "       ";
    private static final int TEXT_WIDTH = 92;

    /**
     * Code of the failing step.
     *
     * @param verb what the learner should do to it
     * @param line 0 for a whole file, which has no {@code method} either
     */
    public record Target(String verb, String file, int line, String method) {}

    public static Advice of(Course course, Sources sources, Check check, Failure failure) {
        Step step = check.step();
        List<String> notices = new ArrayList<>();
        List<Target> targets = List.of();
        try {
            if (failure.kind() == Failure.Kind.UNKNOWN_NAME) {
                requireGivenCode(course, failure);
            } else if (step != null && failure.isFoundByTest()) {
                targets = targets(course, sources, step);
            }
        } catch (UserError missing) {
            notices.add(String.valueOf(missing.getMessage()));
        }
        notices.addAll(ReferenceEdits.uncommitted(course, check.kata()));
        return new Advice(
                notices,
                Diagnosis.of(course, sources, check, failure),
                targets,
                course.relative(check.kata().lesson()) + (step == null ? "" : ", section " + step.id()));
    }

    /** javac blames the caller of a method that was renamed or deleted, which is seldom where the mistake is. */
    private static void requireGivenCode(Course course, Failure failure) {
        for (Place place : failure.places()) {
            Kata kata = course.kata(place.file().substring(0, place.file().indexOf("/src/")));
            new GapFinder(course).requireGaps(kata.steps());
            if (place.inTest()) {
                throw new UserError("The tests use something that the starter gave you. If you renamed or deleted it,"
                        + " put it back: 'git diff " + course.relative(kata.mainSources())
                        + "' shows what you changed.");
            }
        }
    }

    private static List<Target> targets(Course course, Sources sources, Step step) {
        if (course.kataOf(step).isTrack()) {
            // The cure may lie in a field as well as in a method.
            return sources.holding(step).stream()
                    .map(file -> new Target("Mend", course.relative(file.location()), 0, ""))
                    .toList();
        }
        return new GapFinder(course)
                .gapsOf(step).stream()
                        .map(gap -> new Target(
                                gap.open() ? "Write" : "Check",
                                course.relative(gap.file()),
                                gap.line(),
                                gap.gap().method()))
                        .toList();
    }

    /** As a terminal shows it, below the failure. There is room for only the likeliest mistake. */
    public List<String> lines(Style style) {
        List<String> lines = new ArrayList<>(List.of(""));
        notices.forEach(notice -> lines.add(style.notice(notice)));
        diagnosis.mistakes().stream().findFirst().ifPresent(mistake -> {
            lines.add(style.notice("Look   " + mistake.place()));
            WordUtils.wrap(mistake.explanation(), TEXT_WIDTH).lines().forEach(line -> lines.add(INDENT + line));
            lines.add(INDENT + "See " + mistake.passage());
        });
        for (Target target : targets) {
            String method = target.line() == 0 ? "" : ":" + target.line() + "  " + target.method();
            lines.add("%-6s %s%s".formatted(target.verb(), target.file(), method));
        }
        for (Diagnosis.EarlierAnswer answer : diagnosis.earlierAnswers()) {
            lines.add("Also   %s  %s (step %s)"
                    .formatted(answer.place(), answer.method(), answer.step().id()));
        }
        if (!diagnosis.earlierAnswers().isEmpty()) {
            lines.add(
                    INDENT + "The failure also ran through this earlier code. Look there if this step's seems right.");
        }
        lines.add("Read   " + reading);
        return lines;
    }
}
