package dev.poolcraft.kata.advice;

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

/**
 * Where to go next after a failure of the learner's own files. The terminal and the page both show it.
 *
 * @param notices about given code that has gone missing, and about edits to the reference
 * @param reading the part of the lesson that goes with the check
 */
public record Advice(List<String> notices, Diagnosis diagnosis, List<Target> targets, String reading) {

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
}
