package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.compile.ContentCache;
import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.source.GapFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.function.Uncheck;

/** Says which step a learner is on when no test can tell: before any has run, or while their code does not compile. */
final class LastShownStep {
    private final List<Check> steps;
    private final List<Check> begun;
    private final Path file;

    /** @param checks the route's checks that are counted together: one track's, or the katas' */
    LastShownStep(Course course, List<Check> checks, ContentCache cache) {
        GapFinder finder = new GapFinder(course);
        steps = checks.stream().filter(check -> check.step() != null).toList();
        begun = steps.stream()
                .takeWhile(check -> !finder.looksUntouched(Objects.requireNonNull(check.step())))
                .toList();
        // Once the learner has begun another step, the step that they were last shown is out of date.
        file = cache.entry(new Fingerprint().add("last shown").add(steps.get(0).id() + "+" + begun.size()));
    }

    void moveTo(Check check) {
        Uncheck.run(() -> Files.writeString(file, check.id()));
    }

    /** The step that they were last shown, or else the last that they have begun. */
    Check check() {
        String shown = Files.exists(file) ? TextFiles.read(file) : "";
        return steps.stream()
                .filter(check -> check.id().equals(shown))
                .findFirst()
                .orElse(begun.isEmpty() ? steps.get(0) : begun.get(begun.size() - 1));
    }
}
