package dev.poolcraft.kata.advice;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.GitCommand;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Notices edits to a class in {@code solutions} that were meant for its twin in a kata. An IDE offers both. */
public final class ReferenceEdits {
    private final Course course;
    private final Map<String, Long> lastSaved = new HashMap<>();

    public ReferenceEdits(Course course) {
        this.course = course;
    }

    /** A notice for each twin of the learner's files that has been saved since the last call. */
    public List<String> sinceLastCall(Sources learners) {
        List<String> notices = new ArrayList<>();
        for (SourceFile file : learners.files()) {
            Path twin = course.referenceSources(file.kata()).resolve(file.path());
            long time = twin.toFile().lastModified();
            Long before = lastSaved.put(file.path(), time);
            if (before != null && before != time) {
                notice(course, file.kata(), file.path()).ifPresent(notices::add);
            }
        }
        return notices;
    }

    /** A notice for each twin of the kata's files that differs from Git's last commit; none outside a Git clone. */
    public static List<String> uncommitted(Course course, Kata kata) {
        return GitCommand.output(
                        course.referenceSources(kata),
                        "diff",
                        "--numstat",
                        "--relative",
                        "--ignore-cr-at-eol",
                        "HEAD",
                        "--",
                        ".")
                .stream()
                .flatMap(printed -> TextFiles.decode(printed).lines())
                .filter(line -> !line.startsWith("0\t0\t"))
                .flatMap(line -> notice(course, kata, StringUtils.substringAfterLast(line, '\t')).stream())
                .toList();
    }

    /** The notice for one path from the source root, if the kata has a twin of that file. */
    private static Optional<String> notice(Course course, Kata kata, String path) {
        Path twin = kata.mainSources().resolve(path);
        return Optional.of("You have edited "
                        + course.relative(course.referenceSources(kata).resolve(path))
                        + ", which is the reference. Your tests run " + course.relative(twin) + ".")
                .filter(notice -> Files.exists(twin));
    }
}
