package dev.poolcraft.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** Turns the results of any number of rounds into a table, with a row for each workload at each size. */
final class Report {
    private Report() {}

    static String table(List<RunResult> results) {
        return results.stream()
                .collect(groupingBy(result -> title(result.getParams()), LinkedHashMap::new, toList()))
                .entrySet()
                .stream()
                .map(row -> line(row.getKey(), median(row.getValue(), true), median(row.getValue(), false)))
                .collect(joining("", "| Workload | Our cost | JDK's cost | × JDK |\n|---|--:|--:|--:|\n", ""));
    }

    private static String title(BenchmarkParams params) {
        String method = params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1);
        return params.getParamsKeys().stream()
                .filter(key -> !key.equals("ours"))
                .map(key -> " " + params.getParam(key))
                .collect(joining("", method, ""));
    }

    private static String line(String title, double ours, double theirs) {
        String gain = ours > 0 ? String.format(Locale.ROOT, "%.2f", theirs / ours) : "";
        return String.format(Locale.ROOT, "| %s | %,.0f | %,.0f | %s |\n", title, ours, theirs, gain);
    }

    private static double median(List<RunResult> rounds, boolean ours) {
        double[] costs = rounds.stream()
                .filter(round -> Boolean.parseBoolean(round.getParams().getParam("ours")) == ours)
                .flatMap(round -> round.getBenchmarkResults().stream())
                .flatMap(fork -> fork.getIterationResults().stream())
                .mapToDouble(Report::cost)
                .sorted()
                .toArray();
        return (costs[(costs.length - 1) / 2] + costs[costs.length / 2]) / 2;
    }

    private static double cost(IterationResult iteration) {
        Result<?> reading = iteration.getSecondaryResults().get("figure");
        return (reading == null ? iteration.getPrimaryResult() : reading).getScore();
    }
}
