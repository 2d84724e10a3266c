package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.grade.Grade.Mark;
import dev.poolcraft.kata.html.StaticPage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** The instructor's page: who moved, where most are stuck, and a grid of learners by steps. It needs no script. */
record HtmlReport(List<Check> checks, List<Row> rows, List<Reports.Group> movers) {
    private static final int MOST_STUCK_STEPS_SHOWN = 8;
    private static final int MOST_TOOLTIP_CHARACTERS = 300;

    private record Column(Check check, String label, boolean startsKata, long passing, long stuck) {}

    private record Cell(MarkStyle style, boolean startsKata, String id, String failure) {}

    private record Line(Row row, List<Cell> cells) {}

    private record Page(
            int learners,
            List<Reports.Group> movers,
            List<Column> worst,
            List<MarkStyle> styles,
            List<Column> columns,
            List<Line> lines) {}

    String render() {
        List<Column> columns = checks.stream().map(this::column).toList();
        List<Column> worst = columns.stream()
                .filter(column -> column.stuck() > 0)
                .sorted(Comparator.comparingLong(Column::stuck).reversed())
                .limit(MOST_STUCK_STEPS_SHOWN)
                .toList();
        List<Line> lines = rows.stream()
                .map(row -> new Line(
                        row,
                        columns.stream()
                                .map(column -> cell(row.grade(), column))
                                .toList()))
                .toList();
        Page page = new Page(rows.size(), movers, worst, List.of(MarkStyle.values()), columns, lines);
        return new StaticPage("Poolcraft grades").render("grade/grades", page);
    }

    private Column column(Check check) {
        int index = checks.indexOf(check);
        return new Column(
                check,
                check.step() == null ? "layers" : check.id(),
                index == 0 || !checks.get(index - 1).kata().equals(check.kata()),
                count(grade -> grade.markFor(check).filter(Mark::passed).isPresent()),
                count(grade -> grade.stuckAt().equals(Optional.of(check))));
    }

    private long count(Predicate<Grade> wanted) {
        return rows.stream().map(Row::grade).filter(wanted).count();
    }

    private static Cell cell(Grade grade, Column column) {
        Check check = column.check();
        Optional<Mark> mark = grade.markFor(check);
        String tooltip = mark.map(Mark::failure)
                .map(failure -> check + ": " + failure.message())
                .orElse("");
        return new Cell(
                mark.map(MarkStyle::of).orElse(MarkStyle.NOT_DUE),
                column.startsKata(),
                check.id(),
                StringUtils.abbreviate(tooltip, MOST_TOOLTIP_CHARACTERS));
    }
}
