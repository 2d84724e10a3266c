package dev.poolcraft.kata.work;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.verdict.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The numbered folders under {@code .kata/backups}. The runner adds to them and never removes one. */
final class Backups {
    private static final String MANIFEST = "backup.json";

    private final Course course;
    private final Path root;

    Backups(Course course) {
        this.course = course;
        this.root = course.stateDirectory().resolve("backups");
    }

    /** Copies the files that are about to get {@code newContents}. */
    Backup create(
            String command, List<String> steps, Map<String, Integer> undoes, Map<Path, Optional<byte[]>> newContents)
            throws IOException {
        Path directory = claimDirectory();
        List<Backup.Entry> entries = new ArrayList<>();
        for (Map.Entry<Path, Optional<byte[]>> change : newContents.entrySet()) {
            String path = course.relative(change.getKey());
            boolean existed = Files.exists(change.getKey());
            if (existed) {
                AtomicFiles.write(Backup.copyOf(directory, path), TextFiles.bytes(change.getKey()));
            }
            entries.add(new Backup.Entry(path, existed, Backup.digest(change.getValue())));
        }
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Backup.Manifest manifest = new Backup.Manifest(Backup.FORMAT, command, now, steps, undoes, entries);
        // Last, so that a folder with a manifest is complete.
        AtomicFiles.write(
                directory.resolve(MANIFEST), Json.GSON.toJson(manifest).getBytes(StandardCharsets.UTF_8));
        return new Backup(numberOf(directory), directory, manifest);
    }

    private Path claimDirectory() throws IOException {
        Files.createDirectories(root);
        int highest = directories().stream().mapToInt(Backups::numberOf).max().orElse(0);
        for (int number = highest + 1; ; number++) {
            try {
                return Files.createDirectory(root.resolve(Integer.toString(number)));
            } catch (FileAlreadyExistsException takenByAnotherCommand) {
                // Try the next.
            }
        }
    }

    List<Backup> newestFirst() throws IOException {
        return directories().stream()
                .filter(directory -> Files.exists(directory.resolve(MANIFEST)))
                .map(this::read)
                .sorted(Comparator.comparingInt(Backup::number).reversed())
                .toList();
    }

    private List<Path> directories() throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(root)) {
            return children.filter(child -> child.getFileName().toString().matches("[0-9]{1,9}"))
                    .toList();
        }
    }

    private static int numberOf(Path directory) {
        return Integer.parseInt(directory.getFileName().toString());
    }

    private Backup read(Path directory) {
        Path file = directory.resolve(MANIFEST);
        String advice = " Your files are under " + course.relative(directory)
                + "/files; move that backup's folder away to go on.";
        try {
            JsonObject json = Json.GSON.fromJson(TextFiles.read(file), JsonObject.class);
            if (json != null
                    && json.has("format")
                    && !json.get("format").toString().equals(Integer.toString(Backup.FORMAT))) {
                throw new UserError(course.relative(file) + " is in format " + json.get("format")
                        + ", which only a later release of the course reads." + advice);
            }
            if (json == null
                    || !json.keySet().containsAll(List.of("format", "command", "time", "steps", "undoes", "files"))) {
                throw new JsonParseException("a field is missing");
            }
            return new Backup(numberOf(directory), directory, Json.GSON.fromJson(json, Backup.Manifest.class));
        } catch (JsonParseException e) {
            throw new UserError(course.relative(file) + " is damaged." + advice, e);
        }
    }
}
