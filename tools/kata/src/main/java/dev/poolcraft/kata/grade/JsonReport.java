package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.CheckResult;
import dev.poolcraft.kata.verdict.Json;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every grade with its failures, for other programs and for the next run. */
final class JsonReport {
    private record Document(int version, List<Entry> submissions) {}

    private record Entry(
            String name,
            long stepsPassed,
            long stepsDue,
            @Nullable Movement movement,
            String feedback,
            List<String> notes,
            List<CheckResult> checks) {}

    private JsonReport() {}

    static void write(List<Row> rows, Writer out) {
        Json.GSON.toJson(
                new Document(
                        Json.VERSION, rows.stream().map(JsonReport::entryOf).toList()),
                out);
    }

    private static Entry entryOf(Row row) {
        Grade grade = row.grade();
        List<CheckResult> checks = grade.marks().stream()
                .map(mark -> CheckResult.of(mark.check(), mark.failure()))
                .toList();
        return new Entry(
                grade.name(),
                grade.stepsPassed(),
                grade.stepsDue(),
                row.movement(),
                row.feedback(),
                grade.notes(),
                checks);
    }

    /** The ids of the checks that each learner passed, by name. */
    static Map<String, Set<String>> readPasses(Path file) {
        Map<String, Set<String>> passes = new LinkedHashMap<>();
        try (Reader json = Files.newBufferedReader(file)) {
            for (Entry entry : Json.GSON.fromJson(json, Document.class).submissions()) {
                passes.put(
                        entry.name(),
                        entry.checks().stream()
                                .filter(check -> check.status() == CheckResult.Status.PASSED)
                                .map(CheckResult::id)
                                .collect(Collectors.toSet()));
            }
        } catch (IOException | RuntimeException e) {
            throw new UserError(file + " cannot be read as earlier grades. Move it away, or name another --out.", e);
        }
        return passes;
    }
}
