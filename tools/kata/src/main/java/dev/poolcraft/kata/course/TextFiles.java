package dev.poolcraft.kata.course;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** Finds and reads the course's files. */
public final class TextFiles {
    private TextFiles() {}

    /** The file's text, with its line endings and any byte-order mark as they are. */
    public static String read(Path file) {
        return decode(bytes(file));
    }

    public static byte[] bytes(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            throw new UserError(file + " is missing.", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** As javac does under Maven, this puts U+FFFD for bytes that are not UTF-8, which does no harm in a comment. */
    public static String decode(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /**
     * The files under {@code directory} whose names end in {@code suffix}, sorted; none if there is no such directory.
     * Hidden files, such as an editor's lock files and macOS's {@code ._Name.java}, are left out.
     */
    public static List<Path> under(Path directory, String suffix) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(directory, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    String name = file.getFileName().toString();
                    if (name.endsWith(suffix) && !name.startsWith(".") && Files.isRegularFile(file)) {
                        found.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                    // An editor's or another runner's temporary file can go between being listed and being looked at.
                    return failure instanceof NoSuchFileException
                            ? FileVisitResult.CONTINUE
                            : super.visitFileFailed(file, failure);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return found.stream().sorted().toList();
    }

    /** Whether the texts are equal, line endings aside. */
    public static boolean sameLines(String one, String other) {
        return one.lines().toList().equals(other.lines().toList());
    }

    /** The path from {@code root} to the file, with forward slashes on every system. */
    public static String relative(Path root, Path file) {
        return root.relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** A file that is packed with the runner, in the package of {@code owner}. */
    public static String resource(Class<?> owner, String name) {
        return Uncheck.get(() -> IOUtils.toString(owner.getResource(name), StandardCharsets.UTF_8));
    }
}
