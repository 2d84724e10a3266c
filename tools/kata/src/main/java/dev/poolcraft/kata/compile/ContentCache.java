package dev.poolcraft.kata.compile;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.FileUtils;

/** A directory of things named after what they were made from. Nothing in it goes stale, and it may be deleted. */
public final class ContentCache {
    private static final Duration KEEP_UNUSED = Duration.ofDays(3);

    private final Path directory;
    private final String tools;

    /** What is cached depends on the JDK and on {@code libraries} too, so they are part of every key. */
    public ContentCache(Path directory, List<Path> libraries) {
        this.directory = directory.toAbsolutePath();
        Fingerprint fingerprint = new Fingerprint().add(Runtime.version().toString());
        libraries.stream()
                .map(Path::toFile)
                .forEach(jar -> fingerprint.add(jar.getName() + " " + jar.length() + " " + jar.lastModified()));
        this.tools = fingerprint.finish();
        removeUnused();
    }

    private void removeUnused() {
        long oldestKept = System.currentTimeMillis() - KEEP_UNUSED.toMillis();
        for (File entry : Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0])) {
            if (entry.lastModified() < oldestKept) {
                FileUtils.deleteQuietly(entry);
            }
        }
    }

    /** Where the thing made from {@code inputs} belongs, whether or not it is there. Asking counts as using it. */
    public Path entry(Fingerprint inputs) {
        try {
            Path entry =
                    Files.createDirectories(directory).resolve(inputs.add(tools).finish());
            entry.toFile().setLastModified(System.currentTimeMillis());
            return entry;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
