package dev.poolcraft.kata.handin;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.UncheckedFilterOutputStream;

/**
 * Keeps what has been read from hand-ins in a folder, so that memory does not grow with the cohort. No name from a
 * hand-in ever becomes a path.
 *
 * <p>Its own failures, such as a full disk, are unchecked, so that none is taken for damage in a learner's archive.
 */
final class Spool {
    private final Path folder;
    private final Map<String, Path> byDigest = new HashMap<>();

    Spool(Path folder) {
        this.folder = folder;
    }

    /** Returns a file with that content. Most files are the same in every hand-in, and are stored once. */
    Path put(byte[] content) {
        return byDigest.computeIfAbsent(
                DigestUtils.sha256Hex(content),
                digest -> Uncheck.get(() -> Files.write(folder.resolve(digest), content)));
    }

    /** Lends {@code use} a file with the stream's content, since a zip has its index at the end. */
    void asFile(InputStream content, IOConsumer<Path> use) throws IOException {
        Path copy = Uncheck.get(() -> Files.createTempFile(folder, "archive", ""));
        try {
            try (OutputStream out = Uncheck.get(
                    () -> UncheckedFilterOutputStream.builder().setPath(copy).get())) {
                content.transferTo(out);
            }
            use.accept(copy);
        } finally {
            Files.delete(copy);
        }
    }
}
