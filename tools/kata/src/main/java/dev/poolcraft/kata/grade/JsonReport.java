package dev.poolcraft.kata.grade;

import com.google.gson.stream.JsonWriter;
import dev.poolcraft.kata.engine.CheckResult;
import dev.poolcraft.kata.verdict.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Every grade with its failures, for other programs. */
final class JsonReport implements Report {
    private record Row(String name, long stepsPassed, List<String> notes, List<CheckResult> checks) {}

    private final JsonWriter json;

    JsonReport(Path file) throws IOException {
        json = Json.GSON.newJsonWriter(Files.newBufferedWriter(file));
        json.beginObject()
                .name("version")
                .value(Json.VERSION)
                .name("submissions")
                .beginArray();
    }

    @Override
    public void add(Grade grade) {
        List<CheckResult> checks = grade.marks().stream()
                .map(mark -> CheckResult.of(mark.check(), mark.failure()))
                .toList();
        Json.GSON.toJson(new Row(grade.name(), grade.stepsPassed(), grade.notes(), checks), Row.class, json);
    }

    @Override
    public void close() throws IOException {
        json.endArray().endObject().close();
    }
}
