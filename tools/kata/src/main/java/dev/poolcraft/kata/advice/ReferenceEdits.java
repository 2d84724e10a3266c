package dev.poolcraft.kata.advice;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.GitCommand;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Notices edits to a class in {@code solutions} that were meant for its twin in a kata. An IDE offers both. */
public final class ReferenceEdits {
    private ReferenceEdits() {}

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
    public static Optional<String> notice(Course course, Kata kata, String path) {
        Path twin = kata.mainSources().resolve(path);
        return Optional.of("You have edited "
                        + course.relative(course.referenceSources(kata).resolve(path))
                        + ", which is the reference. Your tests run " + course.relative(twin) + ".")
                .filter(notice -> Files.exists(twin));
    }
}
