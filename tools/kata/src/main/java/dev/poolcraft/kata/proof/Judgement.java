package dev.poolcraft.kata.proof;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.verdict.Failure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the tests make of one answer. A wrong answer has to fail its own step. A right one has to pass its own step, the
 * rest of its kata and the layering rules, since a learner who writes it will meet them all.
 *
 * @param check the check that failed, or else the answer's own step
 */
public record Judgement(
        Answer answer, Check check, @Nullable Failure failure) {
    public static Judgement of(Answer answer, Course course, Reference reference, Engine engine) {
        Check own = Check.of(course, answer.step());
        for (Check check : answer.kind() == Answer.Kind.RIGHT ? restOfKata(answer, course) : List.of(own)) {
            Failure failure = Claim.run(engine, () -> answer.applyTo(reference.solved()), check, false)
                    .failure();
            if (failure != null) {
                return new Judgement(answer, check, failure);
            }
        }
        return new Judgement(answer, own, null);
    }

    private static List<Check> restOfKata(Answer answer, Course course) {
        Stream<Step> steps = answer.kata().steps().stream().dropWhile(step -> !step.equals(answer.step()));
        return Stream.concat(steps.map(step -> Check.of(course, step)), Check.ofLayering(answer.kata()))
                .toList();
    }

    /** False if the tests never had their say, as when the answer does not compile. */
    public boolean wasTested() {
        return failure == null || failure.isFoundByTest();
    }

    /** Whether the tests agree with the answer's label. */
    public boolean agrees() {
        return (failure == null) == (answer.kind() == Answer.Kind.RIGHT);
    }
}
