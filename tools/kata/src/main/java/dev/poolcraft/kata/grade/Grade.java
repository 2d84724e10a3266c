package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.verdict.Failure;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One submission's row.
 *
 * @param notes what kept it, or one of its katas, from being graded in the usual way
 */
public record Grade(String name, List<String> notes, List<Mark> marks) {

    /** One cell: a step, or a kata's layering rules. */
    public record Mark(Check check, @Nullable Failure failure) {
        boolean passed() {
            return failure == null;
        }

        boolean isStep() {
            return check.step() != null;
        }
    }

    public long stepsPassed() {
        return marks.stream().filter(mark -> mark.isStep() && mark.passed()).count();
    }

    /** The first step that was handed in and does not pass. */
    Optional<Check> stuckAt() {
        return marks.stream()
                .filter(mark -> mark.isStep()
                        && mark.failure() != null
                        && mark.failure().kind() != Failure.Kind.NOT_GRADED)
                .map(Mark::check)
                .findFirst();
    }
}
