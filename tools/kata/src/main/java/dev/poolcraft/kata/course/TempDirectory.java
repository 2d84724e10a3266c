package dev.poolcraft.kata.course;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A new folder that is deleted, with all that is in it, at the end of a try block. */
public record TempDirectory(Path path) implements AutoCloseable {
    public static TempDirectory create() throws IOException {
        return new TempDirectory(Files.createTempDirectory("kata"));
    }

    public static TempDirectory in(Path parent) throws IOException {
        return new TempDirectory(Files.createTempDirectory(Files.createDirectories(parent), "kata"));
    }

    /** A file that cannot be deleted is no reason to fail a command that has done its work. */
    @Override
    public void close() {
        FileUtils.deleteQuietly(path.toFile());
    }
}
