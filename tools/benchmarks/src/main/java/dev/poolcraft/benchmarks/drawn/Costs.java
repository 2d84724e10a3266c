package dev.poolcraft.benchmarks.drawn;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each fork's nanoseconds a task, and tables of how many times faster than the JDK that makes each contender. */
final class Costs {
    private record Key(long seed, Contender contender) {}

    private final Map<Key, List<Double>> byRound = new HashMap<>();

    void add(long seed, Contender contender, double nanos) {
        byRound.computeIfAbsent(new Key(seed, contender), first -> new ArrayList<>())
                .add(nanos);
    }

    String report(List<Long> seeds) {
        StringBuilder report = new StringBuilder();
        for (Workload.Kind kind : Workload.Kind.values()) {
            List<Long> ofKind = seeds.stream()
                    .filter(seed -> Workload.draw(seed).kind() == kind)
                    .toList();
            List<Contender> columns = Stream.of(Contender.values())
                    .filter(contender ->
                            contender != Contender.JDK && ofKind.stream().anyMatch(seed -> ran(seed, contender)))
                    .toList();
            report.append(line("Seed | " + kind + " | JDK, ns", columns, contender -> contender.title));
            report.append(line("--: | --- | --:", columns, contender -> "--:"));
            for (long seed : ofKind) {
                double jdk = roundsOf(seed, Contender.JDK).stream()
                        .mapToDouble(nanos -> nanos)
                        .average()
                        .orElseThrow();
                String start = String.format(Locale.ROOT, "%d | %s | %,.0f", seed, Workload.draw(seed), jdk);
                report.append(line(start, columns, contender -> gain(List.of(seed), contender)));
            }
            report.append(line(" | **Geometric mean** | ", columns, contender -> gain(ofKind, contender)))
                    .append('\n');
        }
        return report.toString();
    }

    private static String line(String start, List<Contender> columns, Function<Contender, String> cell) {
        return Stream.concat(Stream.of(start), columns.stream().map(cell))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private boolean ran(long seed, Contender contender) {
        return !roundsOf(seed, contender).isEmpty();
    }

    private List<Double> roundsOf(long seed, Contender contender) {
        return byRound.getOrDefault(new Key(seed, contender), List.of());
    }

    /** Returns the geometric mean over the seeds and rounds, and its lowest and highest value in any one round. */
    private String gain(List<Long> seeds, Contender contender) {
        List<Long> run = seeds.stream().filter(seed -> ran(seed, contender)).toList();
        if (run.isEmpty()) {
            return "";
        }
        DoubleSummaryStatistics logs = IntStream.range(
                        0, roundsOf(run.get(0), contender).size())
                .mapToDouble(round -> run.stream()
                        .mapToDouble(
                                seed -> Math.log(roundsOf(seed, Contender.JDK).get(round)
                                        / roundsOf(seed, contender).get(round)))
                        .average()
                        .orElseThrow())
                .summaryStatistics();
        return String.format(
                Locale.ROOT,
                "%.2f (%.2f to %.2f)",
                Math.exp(logs.getAverage()),
                Math.exp(logs.getMin()),
                Math.exp(logs.getMax()));
    }
}
