package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.grade.Grade.Mark;
import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.html.Templates;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The instructor's page: who moved, where most are stuck, and a grid of learners by steps. It needs no script. */
final class HtmlReport implements Report {
    private static final int MOST_STUCK_STEPS_SHOWN = 8;
    private static final int MOST_TOOLTIP_CHARACTERS = 300;

    private record Cell(MarkStyle style, boolean startsKata, String id, String failure) {}

    private record Column(Check check, String label, boolean startsKata, int passing, int stuck) {}

    private record Page(
            int learners,
            List<MovementGroups.Group> movers,
            List<Column> worst,
            List<MarkStyle> styles,
            List<Column> columns,
            Iterator<String> rows) {}

    private final Path file;
    private final List<Check> columns;
    private final Supplier<List<MovementGroups.Group>> movers;
    private final Map<Check, Integer> passing = new HashMap<>();
    private final Map<Check, Integer> stuck = new HashMap<>();
    private int learners;

    /** The summaries come first on the page and are known last, so the rows wait in a file. */
    private final Path rowsFile;

    private final Writer rows;

    HtmlReport(Path file, List<Check> columns, Supplier<List<MovementGroups.Group>> movers) throws IOException {
        this.file = file;
        this.columns = columns;
        this.movers = movers;
        this.rowsFile = file.resolveSibling("rows");
        this.rows = Reports.writerFor(rowsFile);
    }

    @Override
    public void add(Row row) {
        Grade grade = row.grade();
        learners++;
        grade.stuckAt().ifPresent(check -> stuck.merge(check, 1, Integer::sum));
        grade.marks().stream().filter(Mark::passed).forEach(mark -> passing.merge(mark.check(), 1, Integer::sum));
        List<Cell> cells = columns.stream().map(check -> cell(grade, check)).toList();
        Templates.render("grade/row", Map.of("row", row, "cells", cells), rows);
    }

    private Cell cell(Grade grade, Check check) {
        Optional<Mark> mark = grade.markFor(check);
        return new Cell(
                mark.map(MarkStyle::of).orElse(MarkStyle.NOT_DUE),
                startsKata(check),
                check.id(),
                mark.map(Mark::failure)
                        .map(failure ->
                                StringUtils.abbreviate(check + ": " + failure.message(), MOST_TOOLTIP_CHARACTERS))
                        .orElse(""));
    }

    private boolean startsKata(Check check) {
        int index = columns.indexOf(check);
        return index == 0 || !columns.get(index - 1).kata().equals(check.kata());
    }

    @Override
    public void close() throws IOException {
        rows.close();
        List<Column> counted = columns.stream()
                .map(check -> new Column(
                        check,
                        check.step() == null ? "layers" : check.id(),
                        startsKata(check),
                        passing.getOrDefault(check, 0),
                        stuck.getOrDefault(check, 0)))
                .toList();
        List<Column> worst = counted.stream()
                .filter(column -> column.stuck() > 0)
                .sorted(Comparator.comparingInt(Column::stuck).reversed())
                .limit(MOST_STUCK_STEPS_SHOWN)
                .toList();
        try (Writer page = Reports.writerFor(file);
                Stream<String> lines = Files.lines(rowsFile)) {
            new StaticPage("Poolcraft grades")
                    .render(
                            "grade/grades",
                            new Page(
                                    learners,
                                    movers.get(),
                                    worst,
                                    List.of(MarkStyle.values()),
                                    counted,
                                    lines.iterator()),
                            page);
        }
        Files.delete(rowsFile);
    }
}
