package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.engine.Check;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** A row for each submission and a column for each step, for a spreadsheet. */
final class CsvReport {
    /** What a spreadsheet would take for a formula, a number, a truth value or a date. */
    private static final Pattern NOT_PLAIN_TEXT = Pattern.compile(
            "(?is)\\P{L}.*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}*[\\W\\d]*\\d");

    private CsvReport() {}

    static void write(List<Check> columns, List<Row> rows, Writer writer) throws IOException {
        // Without a byte-order mark, Excel garbles accents.
        writer.write('\uFEFF');
        CSVPrinter csv = new CSVPrinter(writer, CSVFormat.EXCEL);
        List<String> header = new ArrayList<>(List.of("Submission", "Steps passed", "Notes"));
        // A bare 01.10 would be read as the number 1.1.
        columns.forEach(check -> header.add((check.step() == null ? "Layering " : "Step ") + check.id()));
        header.addAll(List.of("Steps due", "Gained", "Lost"));
        csv.printRecord(header);
        for (Row row : rows) {
            csv.printRecord(cellsOf(row, columns));
        }
    }

    private static List<Object> cellsOf(Row row, List<Check> columns) {
        Grade grade = row.grade();
        List<Object> cells = new ArrayList<>(
                List.of(asText(grade.name()), grade.stepsPassed(), asText(String.join(" ", grade.notes()))));
        columns.forEach(check -> cells.add(
                grade.markFor(check).map(mark -> mark.passed() ? "1" : "0").orElse("")));
        cells.add(grade.stepsDue());
        Movement movement = row.movement();
        cells.add(movement == null ? "" : movement.gained().size());
        cells.add(movement == null ? "" : movement.lost().size());
        return cells;
    }

    static String asText(String value) {
        // Where lists are separated by semicolons, a spreadsheet would start a new cell in the middle of the name.
        String oneCell = value.replaceAll("[;\\p{Cc}]", " ");
        return NOT_PLAIN_TEXT.matcher(oneCell).matches() ? "'" + oneCell : oneCell;
    }
}
