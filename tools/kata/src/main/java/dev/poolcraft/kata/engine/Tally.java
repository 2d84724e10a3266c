package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How many of some steps are done. In an edition with a planted bug, all the steps that came finished count as one, which
 * is done when they all pass. Otherwise its learner would start with almost full marks.
 */
public record Tally(int done, int total) {
    /** Checks of a whole kata do not count. */
    public static Tally of(Course course, List<Check> checks, Predicate<Check> passes) {
        Map<String, Boolean> isDone = new HashMap<>();
        for (Check check : checks) {
            Step step = check.step();
            if (step != null) {
                isDone.merge(course.isFilledIn(step) ? "the bug" : step.id(), passes.test(check), Boolean::logicalAnd);
            }
        }
        return new Tally(Collections.frequency(isDone.values(), true), isDone.size());
    }
}
