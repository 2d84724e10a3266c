package dev.poolcraft.benchmarks;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** One workload at one size, with each contender's cost: the median of its iterations. */
record Row(String workload, String size, boolean headline, Map<Contender, Double> costs) {

    /** Takes the results of any number of rounds. */
    static List<Row> from(Collection<RunResult> results) {
        return results.stream()
                .collect(groupingBy(result -> nameOf(result) + sizeOf(result), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(Row::of)
                .toList();
    }

    private static Row of(List<RunResult> results) {
        String name = nameOf(results.get(0));
        return new Row(
                name.substring(name.lastIndexOf('.') + 1),
                sizeOf(results.get(0)),
                name.startsWith(Headline.class.getName()),
                results.stream().collect(groupingBy(Row::contenderOf, collectingAndThen(toList(), Row::median))));
    }

    private static String nameOf(RunResult result) {
        return result.getParams().getBenchmark();
    }

    private static String sizeOf(RunResult result) {
        return result.getParams().getParamsKeys().stream()
                .filter(key -> !key.equals("pool"))
                .map(result.getParams()::getParam)
                .collect(joining(" "));
    }

    private static Contender contenderOf(RunResult result) {
        return Contender.valueOf(result.getParams().getParam("pool"));
    }

    private static double median(List<RunResult> rounds) {
        double[] figures = rounds.stream()
                .flatMap(round -> round.getBenchmarkResults().stream())
                .flatMap(fork -> fork.getIterationResults().stream())
                .mapToDouble(Row::figure)
                .sorted()
                .toArray();
        return (figures[(figures.length - 1) / 2] + figures[figures.length / 2]) / 2;
    }

    private static double figure(IterationResult iteration) {
        Result<?> reading = iteration.getSecondaryResults().get("figure");
        return (reading == null ? iteration.getPrimaryResult() : reading).getScore();
    }

    /** Returns the lowest cost among those of the given contenders that ran this row. */
    OptionalDouble cost(Set<Contender> contenders) {
        return costs.entrySet().stream()
                .filter(entry -> contenders.contains(entry.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .min();
    }

    /** Returns how many times our cost the best of the given peers has. Above 1, we win. */
    OptionalDouble gainOver(Set<Contender> peers) {
        double ours = cost(Set.of(Contender.POOLCRAFT)).orElse(0);
        return cost(peers).stream()
                .filter(theirs -> ours > 0)
                .map(theirs -> theirs / ours)
                .findAny();
    }
}
