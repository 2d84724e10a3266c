package dev.poolcraft.kata.grade;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * How a learner's grade differs from that of an earlier run.
 *
 * @param gained the ids of the steps that pass now, and did not pass or were not due then
 * @param lost the ids of the steps that passed then, are due now and fail
 */
public record Movement(List<String> gained, List<String> lost) {
    static Movement since(Set<String> passedBefore, Grade grade) {
        List<String> gained = new ArrayList<>();
        List<String> lost = new ArrayList<>();
        grade.steps()
                .filter(mark ->
                        mark.passed() != passedBefore.contains(mark.check().id()))
                .forEach(
                        mark -> (mark.passed() ? gained : lost).add(mark.check().id()));
        return new Movement(gained, lost);
    }

    @Override
    public String toString() {
        if (gained.isEmpty()) {
            return lost.isEmpty() ? "no change" : "-" + lost.size();
        }
        return "+" + gained.size() + (lost.isEmpty() ? "" : " -" + lost.size());
    }
}
