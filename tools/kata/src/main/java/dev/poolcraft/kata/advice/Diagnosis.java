package dev.poolcraft.kata.advice;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Place;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What can be said about a failure from the learner's own code. It is worked out after the verdict, and has no part in
 * it.
 *
 * @param mistakes those in the step's own methods or, if there are none, in the earlier answers
 * @param earlierAnswers the learner's answers to earlier steps that the failure ran through, likeliest first
 */
public record Diagnosis(List<Mistake> mistakes, List<EarlierAnswer> earlierAnswers) {
    private static final Diagnosis NONE = new Diagnosis(List.of(), List.of());
    private static final int MOST_MISTAKES = 2;
    private static final int MOST_EARLIER_ANSWERS = 3;

    /** The {@code passage} that teaches it is a lesson's path from the course's root, with a heading's anchor. */
    public record Mistake(Place place, String explanation, String passage) {}

    /** A method of an earlier step, and the line of it that the failure ran through. */
    public record EarlierAnswer(Step step, String method, Place place) {}

    public static Diagnosis of(Course course, Sources sources, Check check, Failure failure) {
        if (failure.isCompileError()) {
            Optional<Mistake> missingImport = MissingImport.behind(failure, sources, check.kata());
            return new Diagnosis(missingImport.stream().toList(), List.of());
        }
        Step step = check.step();
        if (step == null || !failure.isFoundByTest() || failure.kind() == Failure.Kind.OPEN_GAP) {
            return NONE;
        }
        if (course.hasPlantedBug()) {
            // Finding it is the exam.
            return NONE;
        }
        try {
            return of(course, new LearnerAnswers(course, sources), step, failure);
        } catch (UserError unreadable) {
            // javac accepted the file, but a method has been renamed, or JavaParser refuses it.
            return NONE;
        }
    }

    private static Diagnosis of(Course course, LearnerAnswers answers, Step step, Failure failure) {
        List<Mistake> own = mistakesIn(Stream.of(step), answers, failure);
        if (!own.isEmpty()) {
            // With a mistake in plain view, earlier answers would only distract from it.
            return new Diagnosis(own, List.of());
        }
        List<EarlierAnswer> earlier = EarlierAnswers.behind(course, answers, step, failure);
        return new Diagnosis(
                mistakesIn(earlier.stream().map(EarlierAnswer::step), answers, failure),
                earlier.stream().limit(MOST_EARLIER_ANSWERS).toList());
    }

    private static List<Mistake> mistakesIn(Stream<Step> steps, LearnerAnswers answers, Failure failure) {
        return steps.distinct()
                .flatMap(suspect -> answers.to(suspect).stream())
                .flatMap(method -> UsualMistake.in(method, failure))
                .distinct()
                .limit(MOST_MISTAKES)
                .toList();
    }
}
