package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;

/** Reads a submission into memory. It unpacks nothing, and writes nothing. */
final class SubmissionReader {
    private static final long LARGEST_ZIP_MEGABYTES = 100;
    private static final long LARGEST_UNPACKED_MEGABYTES = 500;
    private static final Pattern ESCAPING = Pattern.compile("^/|^[A-Za-z]:|(^|/)\\.\\.(/|$)");

    private SubmissionReader() {}

    /** @throws UserError naming the cause, if there is nothing to grade */
    static SubmittedFiles read(Course course, Path submission) {
        SubmittedFiles files = new SubmittedFiles(course);
        try {
            if (Submission.isZip(submission)) {
                readZip(submission, "", files);
            } else if (Files.isDirectory(submission)) {
                readFolder(submission.toRealPath(), files);
            } else {
                throw new UserError("It is neither a folder nor a .zip file.");
            }
        } catch (IOException e) {
            throw new UserError("It cannot be read, and may be damaged: " + e.getMessage(), e);
        }
        files.chooseCopy();
        return files;
    }

    private static void readFolder(Path folder, SubmittedFiles files) throws IOException {
        Files.walkFileTree(folder, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                boolean litter = !directory.equals(folder)
                        && Submission.isLitter(directory.getFileName().toString());
                return litter ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (!attributes.isOther()) {
                    files.offer(
                            TextFiles.relative(folder, file),
                            attributes.isSymbolicLink(),
                            () -> Files.newInputStream(file));
                }
                return FileVisitResult.CONTINUE;
            }
        });
        if (files.isEmpty()) {
            // Course sites hand over a folder for each learner, with the upload inside it.
            for (Path child : Submission.childrenOf(folder)) {
                if (Submission.isZip(child)) {
                    readZip(child, child.getFileName() + "/", files);
                }
            }
        }
    }

    private static void readZip(Path file, String prefix, SubmittedFiles files) throws IOException {
        if (Files.size(file) > LARGEST_ZIP_MEGABYTES << 20) {
            throw new UserError("The archive is larger than " + LARGEST_ZIP_MEGABYTES + " MB.");
        }
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
            if (entries.stream().mapToDouble(ZipArchiveEntry::getSize).sum() > LARGEST_UNPACKED_MEGABYTES << 20) {
                throw new UserError("The archive unpacks to more than " + LARGEST_UNPACKED_MEGABYTES + " MB.");
            }
            for (ZipArchiveEntry entry : entries) {
                String path = FilenameUtils.separatorsToUnix(entry.getName()).replaceFirst("^\\./", "");
                if (ESCAPING.matcher(path).find()) {
                    throw new UserError("The archive has an entry outside its own folder: " + path);
                }
                files.offer(prefix + path, entry.isUnixSymlink(), () -> zip.getInputStream(entry));
            }
        }
    }
}
