package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.StringUtils;

/** Keeps the katas' main sources among the files that it is offered, and nothing else. */
final class SubmittedFiles {
    private static final int MOST_SOURCE_MEGABYTES = 4;

    /** @param enclosing the folders above the katas, with a slash after each */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Found(String enclosing, String kata, String path, byte[] content) {
        String text() {
            return TextFiles.decode(kata + "/src/main/java/" + path, content);
        }
    }

    private final Pattern kataSource;
    private final List<Found> found = new ArrayList<>();
    private int bytesLeft = MOST_SOURCE_MEGABYTES << 20;

    SubmittedFiles(Course course) {
        String katas =
                course.katas().stream().map(kata -> Pattern.quote(kata.name())).collect(Collectors.joining("|"));
        kataSource = Pattern.compile("(|.*?/)(" + katas + ")/src/main/java/(.+\\.java)");
    }

    /** @param path from the top of the submission, with forward slashes */
    void offer(String path, boolean isLink, IOSupplier<InputStream> content) throws IOException {
        Matcher parts = kataSource.matcher(path);
        if (!parts.matches() || Arrays.stream(path.split("/")).anyMatch(Submission::isLitter)) {
            return;
        }
        if (isLink) {
            throw new UserError(path + " is a link to another file, and links are not followed.");
        }
        try (InputStream in = content.get()) {
            // An archive can lie about a size, so only what is really read counts.
            byte[] bytes = in.readNBytes(bytesLeft + 1);
            bytesLeft -= bytes.length;
            if (bytesLeft < 0) {
                throw new UserError("Its kata sources come to more than " + MOST_SOURCE_MEGABYTES + " MB.");
            }
            found.add(new Found(parts.group(1), parts.group(2), parts.group(3), bytes));
        }
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    /**
     * Drops all but the outermost copy of the course.
     *
     * @throws UserError if there is no copy, or two are level
     */
    void chooseCopy() {
        List<String> copies = found.stream()
                .map(Found::enclosing)
                .distinct()
                .sorted(Comparator.comparingInt(SubmittedFiles::depth).thenComparing(Comparator.naturalOrder()))
                .toList();
        if (copies.isEmpty()) {
            throw new UserError("It holds no kata folder with Java files under src/main/java.");
        }
        if (copies.size() > 1 && depth(copies.get(0)) == depth(copies.get(1))) {
            throw new UserError("It holds more than one copy of the course: " + copies.get(0) + " and " + copies.get(1)
                    + ". Grade them as separate folders.");
        }
        found.removeIf(file -> !file.enclosing().equals(copies.get(0)));
    }

    private static int depth(String folders) {
        return StringUtils.countMatches(folders, '/');
    }

    /** @throws UserError if the kata is missing, or one of its files is not text */
    List<SourceFile> of(Kata kata) {
        List<SourceFile> files = found.stream()
                .filter(file -> file.kata().equals(kata.name()))
                .sorted(Comparator.comparing(Found::path))
                .map(file -> new SourceFile(kata, file.path(), file.text()))
                .toList();
        if (files.isEmpty()) {
            throw new UserError("Kata " + kata.name() + " is missing.");
        }
        return files;
    }
}
