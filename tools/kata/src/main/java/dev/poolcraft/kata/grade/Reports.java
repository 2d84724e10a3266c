package dev.poolcraft.kata.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.engine.Check;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** All that one run of the grader writes: each learner's page as their grade comes, and the class's files at the end. */
public final class Reports {
    static final String CSV = "grades.csv";
    static final String JSON = "grades.json";
    static final String HTML = "grades.html";
    static final String FEEDBACK = "feedback";

    /** Learners who moved alike since the earlier run. */
    public record Group(String title, List<String> names) {
        public int size() {
            return names.size();
        }
    }

    private final Path folder;
    private final FeedbackPages feedback;
    private final @Nullable Map<String, Set<String>> passedEarlier;
    private final List<Row> rows = new ArrayList<>();

    /** @param earlier a folder of grades with which to compare, if there is one */
    public Reports(Path folder, @Nullable Path earlier) throws IOException {
        this.folder = folder;
        this.feedback = new FeedbackPages(Files.createDirectories(folder.resolve(FEEDBACK)));
        this.passedEarlier = earlier == null ? null : JsonReport.readPasses(earlier.resolve(JSON));
    }

    public static boolean areIn(Path folder) {
        return Files.exists(folder.resolve(JSON));
    }

    /** Unlike {@code Files.newBufferedWriter}, this does not throw for half a surrogate pair in what learners' code says. */
    static Writer writerFor(Path file) throws IOException {
        return new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
    }

    public Row add(Grade grade) {
        // Someone who was not in the earlier run had passed nothing.
        Movement movement = passedEarlier == null
                ? null
                : Movement.since(passedEarlier.getOrDefault(grade.name(), Set.of()), grade);
        Row row = new Row(
                grade.withoutTraces(), movement, FEEDBACK + "/" + Uncheck.get(() -> feedback.write(grade, movement)));
        rows.add(row);
        return row;
    }

    /** Writes the files about the whole class. */
    public void finish(List<Check> columns) throws IOException {
        try (Writer csv = writerFor(folder.resolve(CSV));
                Writer json = writerFor(folder.resolve(JSON));
                Writer html = writerFor(folder.resolve(HTML))) {
            CsvReport.write(columns, rows, csv);
            JsonReport.write(rows, json);
            html.write(new HtmlReport(columns, rows, movers()).render());
        }
    }

    /** Those who most need attention come first. No group is empty, and without an earlier run there is none. */
    public List<Group> movers() {
        if (passedEarlier == null) {
            return List.of();
        }
        Group absent = new Group("Handed in nothing this time", new ArrayList<>(passedEarlier.keySet()));
        Group still = new Group("Did not move", new ArrayList<>());
        Group back = new Group("Lost a step", new ArrayList<>());
        Group forward = new Group("Moved on", new ArrayList<>());
        Group done = new Group("Had finished already", new ArrayList<>());
        for (Row row : rows) {
            Grade grade = row.grade();
            Movement movement = Objects.requireNonNull(row.movement());
            absent.names().remove(grade.name());
            if (movement.gained().isEmpty() && movement.lost().isEmpty()) {
                (grade.stepsPassed() == grade.stepsDue() ? done : still).names().add(grade.name());
            } else {
                (movement.lost().isEmpty() ? forward : back).names().add(grade.name() + " (" + movement + ")");
            }
        }
        return Stream.of(absent, still, back, forward, done)
                .filter(group -> group.size() > 0)
                .toList();
    }
}
