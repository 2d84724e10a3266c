package dev.poolcraft.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns rows into a table and a chart of ratios. */
final class Report {
    private record Peers(String title, Set<Contender> members) {}

    private static final Set<Contender> JDK = Set.of(Contender.JDK);
    private static final List<Peers> COLUMNS = List.of(
            new Peers("JDK", JDK),
            new Peers("JBoss", Set.of(Contender.JBOSS)),
            new Peers("Jetty", Set.of(Contender.JETTY)),
            new Peers("best of the three", Set.of(Contender.JDK, Contender.JBOSS, Contender.JETTY)),
            new Peers("ForkJoinPool", Set.of(Contender.FORK_JOIN)));

    private static final int LINE_HEIGHT = 16;
    private static final int PARITY_X = 380;
    private static final int PIXELS_A_DOUBLING = 60;

    private Report() {}

    static String table(List<Row> rows) {
        StringBuilder table = new StringBuilder();
        table.append(line("Workload | Size | Our cost | JDK's cost", peers -> "× " + peers.title()));
        table.append(line("--- | --: | --: | --:", peers -> "--:"));
        List<Row> headline = rows.stream().filter(Row::headline).toList();
        headline.forEach(row -> table.append(line(row)));
        table.append(line("**Geometric mean** | | |", peers -> text("**%.2f**", geometricMean(headline, peers))));
        rows.stream().filter(row -> !row.headline()).forEach(row -> table.append(line(row)));
        return table.toString();
    }

    private static String line(Row row) {
        String ours = text("%,.0f", row.cost(Set.of(Contender.POOLCRAFT)));
        return line(
                String.join(" | ", row.workload(), row.size(), ours, text("%,.0f", row.cost(JDK))),
                peers -> row.headline() || peers.members().equals(JDK)
                        ? text("%.2f", row.gainOver(peers.members()))
                        : "");
    }

    private static String line(String start, Function<Peers, String> cell) {
        return Stream.concat(Stream.of(start), COLUMNS.stream().map(cell))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static OptionalDouble geometricMean(List<Row> rows, Peers peers) {
        return rows.stream()
                .flatMapToDouble(row -> row.gainOver(peers.members()).stream())
                .map(Math::log)
                .average()
                .stream()
                .map(Math::exp)
                .findAny();
    }

    private static String text(String format, OptionalDouble figure) {
        return figure.isPresent() ? String.format(Locale.ROOT, format, figure.getAsDouble()) : "";
    }

    /** Returns an SVG picture with a bar for each row's ratio to the JDK, on a logarithmic scale. */
    static String chart(List<Row> rows) {
        StringBuilder bars = new StringBuilder();
        int y = 2 * LINE_HEIGHT;
        for (Row row : Stream.concat(
                        rows.stream().filter(Row::headline), rows.stream().filter(row -> !row.headline()))
                .toList()) {
            OptionalDouble gain = row.gainOver(JDK);
            if (gain.isPresent()) {
                y += LINE_HEIGHT;
                bars.append(bar(row, gain.getAsDouble(), y));
            }
        }
        return String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="800" height="%1$d" font-family="sans-serif" font-size="12">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="8" y="20" font-weight="bold">The JDK's cost over ours (log scale). Blue: headline rows. Grey: guards. Red: we lose.</text>
                %2$s<path d="M%3$d 32V%1$d" stroke="black"/>
                </svg>
                """, y + LINE_HEIGHT, bars, PARITY_X);
    }

    private static String bar(Row row, double gain, int y) {
        double length = PIXELS_A_DOUBLING * Math.log(gain) / Math.log(2);
        String colour = gain < 1 ? "#c0392b" : row.headline() ? "#2b6cb0" : "#8a94a0";
        return String.format(
                Locale.ROOT,
                "<text x=\"8\" y=\"%d\">%s %s</text><path d=\"M%d %dh%.0f\" stroke=\"%s\" stroke-width=\"11\"/>"
                        + "<text x=\"%.0f\" y=\"%1$d\">%.2f</text>\n",
                y,
                row.workload(),
                row.size(),
                PARITY_X,
                y - 4,
                length,
                colour,
                PARITY_X + Math.max(0, length) + 5,
                gain);
    }
}
