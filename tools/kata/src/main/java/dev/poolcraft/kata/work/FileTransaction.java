package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * One command's changes to the learner's files, held in memory until all of them are known to be possible. It is the
 * only code that writes to those files, and it backs them up first.
 */
final class FileTransaction {
    private final Course course;
    private final Map<Path, Optional<byte[]>> contents = new TreeMap<>();
    private final Set<Step> changedSteps = new LinkedHashSet<>();
    private final Map<String, Integer> undoes = new LinkedHashMap<>();

    FileTransaction(Course course) {
        this.course = course;
    }

    /** What the file will hold, or nothing if it will not exist. */
    Optional<byte[]> content(Path file) {
        return contents.containsKey(file) ? contents.get(file) : onDisk(file);
    }

    private static Optional<byte[]> onDisk(Path file) {
        return Files.exists(file) ? Optional.of(TextFiles.bytes(file)) : Optional.empty();
    }

    /** The learner's version of a starter, or the starter itself if they have deleted it. */
    SourceFile versionOf(SourceFile starter) {
        Path file = starter.location();
        return content(file)
                .map(bytes -> starter.withText(ExactText.decode(bytes)))
                .orElse(starter);
    }

    /** Returns whether this changes anything. */
    boolean put(SourceFile file) {
        return put(file.location(), Optional.of(ExactText.encode(file.text())));
    }

    boolean put(Path file, Optional<byte[]> content) {
        if (!file.normalize().startsWith(course.root())) {
            throw new UserError(file + " is outside the course, so it was left alone.");
        }
        boolean changes = !Arrays.equals(content(file).orElse(null), content.orElse(null));
        if (changes) {
            contents.put(file, content);
        }
        return changes;
    }

    void noteChanged(Step step) {
        changedSteps.add(step);
    }

    void noteUndone(Step step, Backup backup) {
        undoes.put(step.id(), backup.number());
    }

    boolean isEmpty() {
        return contents.isEmpty() && undoes.isEmpty();
    }

    /** Backs up and writes. There is no backup if there was nothing to do. */
    Optional<Change> commit(String command) {
        if (isEmpty()) {
            return Optional.empty();
        }
        Backup backup = DeferredShutdown.run(
                () -> backUpAndWrite(command),
                made -> "'" + command + "' is done. To go back: ./kata undo --backup " + made.number());
        List<Step> steps = course.allSteps().stream()
                .filter(step -> changedSteps.contains(step) || undoes.containsKey(step.id()))
                .toList();
        return Optional.of(new Change(
                steps,
                backup.manifest().files().stream()
                        .map(FileTransaction::describe)
                        .toList(),
                backup.number()));
    }

    private static String describe(Backup.Entry file) {
        if (!file.existed()) {
            return "created " + file.path();
        }
        return (file.after().isEmpty() ? "removed " : "changed ") + file.path();
    }

    private Backup backUpAndWrite(String command) {
        String outcome = "Nothing was changed, because no backup could be made";
        try (AtomicFiles files = new AtomicFiles()) {
            Backup backup = new Backups(course)
                    .create(command, changedSteps.stream().map(Step::id).toList(), undoes, contents);
            outcome = "Nothing was changed, because a file could not be written";
            List<Path> removed = new ArrayList<>();
            for (Map.Entry<Path, Optional<byte[]>> file : contents.entrySet()) {
                if (file.getValue().isPresent()) {
                    files.stage(file.getKey(), file.getValue().get());
                } else {
                    removed.add(file.getKey());
                }
            }
            outcome = "Stopped halfway. './kata undo --backup " + backup.number() + "' puts back what was changed";
            files.moveIntoPlace();
            for (Path file : removed) {
                Files.deleteIfExists(file);
            }
            return backup;
        } catch (IOException e) {
            throw new UserError(outcome + ": " + e, e);
        }
    }
}
