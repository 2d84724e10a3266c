package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.jvm.ChildJvm;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;

/** A directory of things named after what they were made from. Nothing in it goes stale, and it may be deleted. */
public final class ContentCache {
    private static final Duration KEEP_FOLDERS = Duration.ofDays(3);

    /** A file records a pass. It is tiny, and spares a weekly class the testing of all its finished steps. */
    private static final Duration KEEP_FILES = Duration.ofDays(30);

    private final Path directory;
    private final String tools;

    /** What is cached depends on the JDK and on the runner's jars too, so they are part of every key. */
    public ContentCache(Path directory) {
        this.directory = directory.toAbsolutePath();
        Fingerprint fingerprint = new Fingerprint().add(Runtime.version().toString());
        ChildJvm.classPathWith(List.of()).stream()
                .map(Path::toFile)
                .forEach(jar -> fingerprint.add(jar.getName() + " " + jar.length() + " " + jar.lastModified()));
        this.tools = fingerprint.finish();
        removeUnused();
    }

    private void removeUnused() {

        for (File entry : Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0])) {
            Duration unused = Duration.ofMillis(System.currentTimeMillis() - entry.lastModified());
            if (unused.compareTo(entry.isDirectory() ? KEEP_FOLDERS : KEEP_FILES) > 0) {
                FileUtils.deleteQuietly(entry);
            }
        }
    }

    /** Where the thing made from {@code inputs} belongs, whether or not it is there. Asking counts as using it. */
    public Path entry(Fingerprint inputs) {
        Path entry = Uncheck.apply(Files::createDirectories, directory)
                .resolve(inputs.add(tools).finish());
        entry.toFile().setLastModified(System.currentTimeMillis());
        return entry;
    }
}
