package dev.poolcraft.kata.work;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** The files that one command changed, as they were before it. docs/learner-work.md describes the format. */
record Backup(int number, Path directory, Manifest manifest) {
    static final int FORMAT = 1;

    /**
     * What {@code backup.json} holds.
     *
     * @param steps the ids of the steps that a solve or reset changed
     * @param undoes for an undo: each step's id, with the number of the backup that it went back to
     */
    record Manifest(
            int format,
            String command,
            String time,
            List<String> steps,
            Map<String, Integer> undoes,
            List<Entry> files) {}

    /**
     * @param path from the course's root
     * @param after the {@link #digest} of what the command left there
     */
    record Entry(String path, boolean existed, String after) {}

    String summary() {
        return "%4d  %s  before %s".formatted(number, manifest.time(), manifest.command());
    }

    static Path copyOf(Path directory, String path) {
        return directory.resolve("files").resolve(path);
    }

    /** The copy of a file, if there was a file. */
    Optional<Path> copyOf(Entry entry) {
        return entry.existed() ? Optional.of(copyOf(directory, entry.path())) : Optional.empty();
    }

    /** SHA-256 in hexadecimal, or empty for no file. */
    static String digest(Optional<byte[]> content) {
        return content.map(DigestUtils::sha256Hex).orElse("");
    }
}
