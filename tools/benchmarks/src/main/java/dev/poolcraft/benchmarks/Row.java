package dev.poolcraft.benchmarks;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** One workload at one size, with each contender's cost: the median of its iterations. */
record Row(String workload, String size, boolean headline, Map<Contender, Double> costs) {

    static List<Row> from(Collection<RunResult> results) {
        Map<String, Row> rows = new LinkedHashMap<>();
        for (RunResult result : results) {
            BenchmarkParams params = result.getParams();
            String name = params.getBenchmark();
            String size = params.getParamsKeys().stream()
                    .filter(key -> !key.equals("pool"))
                    .map(params::getParam)
                    .collect(Collectors.joining(" "));
            Row row = rows.computeIfAbsent(
                    name + size,
                    key -> new Row(
                            name.substring(name.lastIndexOf('.') + 1),
                            size,
                            name.startsWith(Headline.class.getName()),
                            new EnumMap<>(Contender.class)));
            row.costs.put(Contender.valueOf(params.getParam("pool")), median(result));
        }
        return List.copyOf(rows.values());
    }

    private static double median(RunResult result) {
        double[] figures = result.getBenchmarkResults().stream()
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
