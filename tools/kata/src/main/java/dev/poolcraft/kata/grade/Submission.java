package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** What one learner handed in: a folder or a zip. */
public record Submission(String name, Path path) {
    private static final Set<String> LITTER = Set.of("__MACOSX", "Thumbs.db", "desktop.ini");

    /**
     * The submissions at {@code paths}, each of which is one submission or a folder of them.
     *
     * @param reports the folder that the grades go to, which may lie among the submissions
     */
    public static List<Submission> at(Course course, List<Path> paths, Path reports) throws IOException {
        List<Submission> found = new ArrayList<>();
        for (Path typed : paths) {
            if (!Files.exists(typed)) {
                throw new UserError("There is no file or folder " + typed + ".");
            }
            found.addAll(at(course, absolute(typed), absolute(reports)));
        }
        List<Submission> distinct = found.stream().distinct().toList();
        return distinct.stream()
                .map(submission -> submission.toldApartFrom(distinct))
                .toList();
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private static List<Submission> at(Course course, Path path, Path reports) throws IOException {
        boolean holdsKata = course.katas().stream().anyMatch(kata -> Files.isDirectory(path.resolve(kata.name())));
        if (holdsKata || !Files.isDirectory(path)) {
            return List.of(new Submission(nameOf(path), path));
        }
        List<Path> children = childrenOf(path).stream()
                .filter(child -> !child.equals(reports) && !Reports.isReport(reports, child))
                .toList();
        List<Path> candidates = children.stream()
                .filter(child -> Files.isDirectory(child) || isZip(child))
                .toList();
        if (candidates.isEmpty()) {
            return List.of(new Submission(nameOf(path), path));
        }
        if (children.size() == 1) {
            // A class of one and an enclosing folder look alike, and either name may be the learner's.
            return List.of(new Submission(nameOf(path) + "/" + nameOf(children.get(0)), children.get(0)));
        }
        return children.stream()
                .map(child -> new Submission(nameOf(child), child))
                .toList();
    }

    private Submission toldApartFrom(List<Submission> all) {
        boolean shared = all.stream().anyMatch(other -> other.name.equals(name) && !other.equals(this));
        return shared ? new Submission(path.toString(), path) : this;
    }

    private static String nameOf(Path path) {
        return String.valueOf(path.getFileName()).replaceFirst("(?i)(?<=.)\\.zip$", "");
    }

    static List<Path> childrenOf(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !isLitter(child.getFileName().toString()))
                    .sorted()
                    .toList();
        }
    }

    static boolean isZip(Path file) {
        return Files.isRegularFile(file)
                && file.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** Hidden files, which include the runner's backups, and what operating systems leave behind. */
    static boolean isLitter(String fileName) {
        return fileName.startsWith(".") || LITTER.contains(fileName);
    }
}
