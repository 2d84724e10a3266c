package dev.poolcraft.kata.work;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes files so that a crash or a full disk leaves the old content or the new, never part of either. */
final class AtomicFiles {
    private AtomicFiles() {}

    static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        boolean exists = Files.exists(file);
        Path target = exists ? file.toRealPath() : file; // A symbolic link stays a link.
        Path temporary = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            if (exists) {
                Files.copy(target, temporary, StandardCopyOption.COPY_ATTRIBUTES); // For its permissions.
            }
            Files.write(
                    temporary,
                    content,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.SYNC);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
