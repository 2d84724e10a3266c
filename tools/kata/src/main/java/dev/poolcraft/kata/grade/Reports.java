package dev.poolcraft.kata.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.engine.Check;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** All that one run of the grader writes. */
public final class Reports implements Closeable {
    static final String CSV = "grades.csv";
    static final String JSON = "grades.json";
    static final String HTML = "grades.html";
    static final String FEEDBACK = "feedback";

    private final List<Report> reports;
    private final FeedbackPages feedback;
    private final @Nullable MovementGroups movers;

    public Reports(Path folder, List<Check> columns, @Nullable EarlierRun earlier) throws IOException {
        movers = earlier == null ? null : new MovementGroups(earlier);
        feedback = new FeedbackPages(Files.createDirectories(folder.resolve(FEEDBACK)));
        reports = List.of(
                new CsvReport(folder.resolve(CSV), columns),
                new JsonReport(folder.resolve(JSON)),
                new HtmlReport(folder.resolve(HTML), columns, this::movers));
    }

    /** Unlike {@code Files.newBufferedWriter}, this does not throw for half a surrogate pair in what learners' code says. */
    static Writer writerFor(Path file) throws IOException {
        return new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
    }

    /** Returns how the learner moved, if there is an earlier run. */
    public Optional<Movement> add(Grade grade) {
        Movement movement = movers == null ? null : movers.add(grade);
        try {
            Report.Row row = new Report.Row(grade, movement, FEEDBACK + "/" + feedback.write(grade, movement));
            for (Report report : reports) {
                report.add(row);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.ofNullable(movement);
    }

    /** Empty if there is no earlier run. */
    public List<MovementGroups.Group> movers() {
        return movers == null ? List.of() : movers.groups();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(reports.toArray(Closeable[]::new));
    }
}
