package dev.poolcraft.kata.grade;

import java.util.List;

/**
 * How a learner's grade differs from that of an earlier run.
 *
 * @param gained the ids of the steps that pass now, and did not pass or were not due then
 * @param lost the ids of the steps that passed then, are due now and fail
 */
public record Movement(List<String> gained, List<String> lost) {
    @Override
    public String toString() {
        if (gained.isEmpty()) {
            return lost.isEmpty() ? "no change" : "-" + lost.size();
        }
        return "+" + gained.size() + (lost.isEmpty() ? "" : " -" + lost.size());
    }
}
