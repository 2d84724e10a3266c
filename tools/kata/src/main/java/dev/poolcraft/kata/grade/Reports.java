package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.engine.Check;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** The three files of grades. */
public final class Reports implements Closeable {
    private static final String CSV = "grades.csv";
    private static final String JSON = "grades.json";
    private static final String HTML = "grades.html";
    private static final List<String> FILES = List.of(CSV, JSON, HTML);

    private final List<Report> reports;

    public Reports(Path folder, List<Check> columns) throws IOException {
        reports = List.of(
                new CsvReport(folder.resolve(CSV), columns),
                new JsonReport(folder.resolve(JSON)),
                new HtmlReport(folder.resolve(HTML), columns));
    }

    static boolean isReport(Path folder, Path file) {
        return FILES.stream().map(folder::resolve).anyMatch(file::equals);
    }

    /** Copies finished reports to where they are wanted, and returns those files. */
    public static List<Path> publish(Path from, Path to) throws IOException {
        for (String name : FILES) {
            Files.copy(from.resolve(name), to.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
        return FILES.stream().map(to::resolve).toList();
    }

    public void add(Grade grade) {
        try {
            for (Report report : reports) {
                report.add(grade);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(reports.toArray(Closeable[]::new));
    }
}
