package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.advice.Diagnosis;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.verdict.Failure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One submission's row.
 *
 * @param notes what kept it, or one of its katas, from being graded in the usual way
 * @param marks one for each check that is due from this learner
 */
public record Grade(String name, List<String> notes, List<Mark> marks) {
    /**
     * One cell: a step, or a kata's layering rules.
     *
     * @param mistakes the usual mistakes that were recognised in the code behind the failure
     */
    public record Mark(Check check, @Nullable Failure failure, List<Diagnosis.Mistake> mistakes) {
        boolean passed() {
            return failure == null;
        }

        boolean isStep() {
            return check.step() != null;
        }

        boolean failedAs(Failure.Kind kind) {
            return failure != null && failure.kind() == kind;
        }

        private Mark withoutTrace() {
            return failure == null ? this : new Mark(check, failure.withoutTrace(), mistakes);
        }
    }

    public long stepsPassed() {
        return steps().filter(Mark::passed).count();
    }

    public long stepsDue() {
        return steps().count();
    }

    long stepsBegun() {
        return steps().filter(mark -> !mark.failedAs(Failure.Kind.OPEN_GAP) && !mark.failedAs(Failure.Kind.NOT_GRADED))
                .count();
    }

    Stream<Mark> steps() {
        return marks.stream().filter(Mark::isStep);
    }

    /** Nothing if that check is not due from this learner. */
    Optional<Mark> markFor(Check check) {
        return marks.stream().filter(mark -> mark.check().equals(check)).findFirst();
    }

    /** The first step that is due, was handed in and does not pass. */
    Optional<Check> stuckAt() {
        return steps().filter(mark -> !mark.passed() && !mark.failedAs(Failure.Kind.NOT_GRADED))
                .map(Mark::check)
                .findFirst();
    }

    /** A race's trace can take 100 KB, which is too much to keep for a whole class. */
    Grade withoutTraces() {
        return new Grade(name, notes, marks.stream().map(Mark::withoutTrace).toList());
    }
}
