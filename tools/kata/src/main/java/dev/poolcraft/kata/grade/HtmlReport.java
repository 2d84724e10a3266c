package dev.poolcraft.kata.grade;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.grade.Grade.Mark;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One page that needs no other file and no script: a grid of learners by steps, and where most are stuck. */
final class HtmlReport implements Report {
    private static final int MOST_STUCK_STEPS_SHOWN = 8;

    /** A cell's colour, and a symbol for those who cannot tell the colours apart. */
    private enum Look {
        PASSED("&check;"),
        FAILED("&times;"),
        BROKEN("!"),
        OPEN("&middot;"),
        ABSENT("&ndash;");

        private final String symbol;

        Look(String symbol) {
            this.symbol = symbol;
        }

        static Look of(Failure failure) {
            return switch (failure.kind()) {
                case OPEN_GAP -> OPEN;
                case TEST_FAILED -> FAILED;
                case NOT_GRADED -> ABSENT;
                default -> BROKEN;
            };
        }
    }

    private final Writer html;
    private final List<Check> columns;
    private final Map<Check, Integer> passing = new HashMap<>();
    private final Map<Check, Integer> stuck = new HashMap<>();
    private int rows;

    HtmlReport(Path file, List<Check> columns) throws IOException {
        this.html = Files.newBufferedWriter(file);
        this.columns = columns;
        html.write(TextFiles.resource(HtmlReport.class, "head.html"));
        html.write("<table><thead><tr><th class=name>Submission<th class=total>Steps");
        for (Check check : columns) {
            html.write("<th class='step%s' title=\"%s\"><span>%s</span>"
                    .formatted(
                            edge(check), escapeHtml4(check.toString()), check.step() == null ? "layers" : check.id()));
        }
        html.write("<th class=notes>Notes<tbody>\n");
    }

    private static String edge(Check check) {
        return check.kata().steps().get(0).equals(check.step()) ? " edge" : "";
    }

    @Override
    public void add(Grade grade) throws IOException {
        rows++;
        grade.stuckAt().ifPresent(check -> stuck.merge(check, 1, Integer::sum));
        html.write("<tr><th class=name>%s<td class=total>%s".formatted(escapeHtml4(grade.name()), grade.stepsPassed()));
        for (Mark mark : grade.marks()) {
            passing.merge(mark.check(), mark.passed() ? 1 : 0, Integer::sum);
            html.write(cell(grade, mark));
        }
        html.write("<td class=notes>" + escapeHtml4(String.join(" ", grade.notes())) + "\n");
    }

    private String cell(Grade grade, Mark mark) {
        Failure failure = mark.failure();
        Look look = failure == null ? Look.PASSED : Look.of(failure);
        String start = "<td class='cell " + look + edge(mark.check()) + "'>";
        if (failure == null) {
            return start + look.symbol;
        }
        String id = "r" + rows + "c" + columns.indexOf(mark.check());
        String text = String.join("\n", FailureText.lines(failure, Style.PLAIN));
        return start
                + "<a href=#%s>%s</a><aside id=%s><a href=#none>Close</a><h3>%s: %s</h3><pre>%s</pre></aside>"
                        .formatted(
                                id,
                                look.symbol,
                                id,
                                escapeHtml4(grade.name()),
                                escapeHtml4(mark.check().toString()),
                                escapeHtml4(text));
    }

    @Override
    public void close() throws IOException {
        try (html) {
            html.write("<tfoot><tr><th class=name>Passing, of " + rows + "<td>");
            for (Check check : columns) {
                html.write("<td class='count" + edge(check) + "'>" + passing.getOrDefault(check, 0));
            }
            html.write("<td></table></section>\n<section id=stuck><h2>Where most are stuck</h2>" + stuckSteps()
                    + "</section>\n");
        }
    }

    private String stuckSteps() {
        if (stuck.isEmpty()) {
            return "<p>Nobody is stuck.";
        }
        return columns.stream()
                .filter(stuck::containsKey)
                .sorted(Comparator.comparing((Check check) -> stuck.getOrDefault(check, 0))
                        .reversed())
                .limit(MOST_STUCK_STEPS_SHOWN)
                .map(check -> "<li><meter max=%s value=%2$s></meter><b>%2$s</b> at %3$s"
                        .formatted(rows, stuck.get(check), escapeHtml4(check.toString())))
                .collect(Collectors.joining(
                        "\n", "<p>Each learner counts once, at the first step that does not pass.<ol>", "</ol>"));
    }
}
