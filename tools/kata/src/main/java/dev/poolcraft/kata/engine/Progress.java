package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * Which checks some code passes. Nothing records how far a learner is: a pass is remembered only for the very text of
 * the layers and tests that earned it.
 */
public final class Progress {
    private final Course course;
    private final Engine engine;

    private @Nullable Sources fingerprinted;
    private final Map<Kata, String> fingerprints = new HashMap<>();

    public Progress(Course course, Engine engine) {
        this.course = course;
        this.engine = engine;
    }

    /** A check, and why it does not pass. */
    public record Failing(Check check, Failure failure) {}

    /** The first of the route's checks that does not pass. */
    public Optional<Failing> firstFailing(Sources sources, Route route) {
        for (Check check : route.checks()) {
            Failure failure = verdict(sources, check).failure();
            if (failure != null) {
                return Optional.of(toShow(route, new Failing(check, failure)));
            }
        }
        return Optional.empty();
    }

    /**
     * Takes the first failure on the route, and says under which step to show it. A compile error fails every step of
     * its layer and of those above, but it leaves the learner where they were.
     */
    public Failing toShow(Route route, Failing first) {
        LastShownStep lastShown = new LastShownStep(course, route.countedWith(first.check()), engine.cache());
        if (!first.failure().isCompileError()) {
            lastShown.moveTo(first.check());
            return first;
        }
        Check marked = lastShown.check();
        return route.checks().indexOf(marked) > route.checks().indexOf(first.check())
                ? new Failing(marked, first.failure())
                : first;
    }

    /**
     * Guesses, with no test run, which check the learner is on. A watch that starts there shows their step before it has
     * tested all the finished ones again, which takes long after an update.
     */
    public Check likelyCurrent(Route route) {
        Check first = route.checks().get(0);
        // With a planted bug every step looks begun.
        return course.hasPlantedBug()
                ? first
                : new LastShownStep(course, route.countedWith(first), engine.cache()).check();
    }

    /** The first step that the learner's files do not pass. One that is not begun is not run. */
    public Optional<Step> currentStep() {
        Sources sources = Sources.ofLearner(course);
        GapFinder finder = new GapFinder(course);
        Route route = Route.of(course);
        for (Step step : route.steps()) {
            Check check = Check.of(course, step);
            if (isKnownToPass(sources, check)) {
                continue;
            }
            if (finder.isUntouched(step)) {
                return Optional.of(step);
            }
            Failure failure = rerun(sources, check).failure();
            if (failure != null) {
                return Optional.ofNullable(
                        toShow(route, new Failing(check, failure)).check().step());
            }
        }
        return Optional.empty();
    }

    public List<Step> failing(Sources sources, List<Step> steps) {
        List<Step> failing = new ArrayList<>();
        InParallel.map(
                steps, engine.settings().jvms(), step -> verdict(sources, Check.of(course, step)), (step, verdict) -> {
                    if (!verdict.passed()) {
                        failing.add(step);
                    }
                });
        return failing;
    }

    /** Runs nothing. */
    public boolean isKnownToPass(Sources sources, Check check) {
        return Files.exists(passOf(sources, check));
    }

    /** Runs the check, unless this code is known to pass it. */
    public Verdict verdict(Sources sources, Check check) {
        File pass = passOf(sources, check).toFile();
        return pass.exists() ? new Verdict((int) pass.length(), null) : rerun(sources, check);
    }

    /** Runs the check whatever is known, and believes the result from now on. */
    public Verdict rerun(Sources sources, Check check) {
        Path pass = passOf(sources, check);
        Verdict verdict = engine.run(sources, check);
        if (verdict.passed()) {
            // A dot for each test: there is nothing to parse, so no crash can leave it unreadable.
            Uncheck.run(() -> Files.writeString(pass, ".".repeat(verdict.testsPassed())));
        } else {
            Uncheck.run(() -> Files.deleteIfExists(pass));
        }
        return verdict;
    }

    private Path passOf(Sources sources, Check check) {
        return engine.cache()
                .entry(new Fingerprint()
                        .add(fingerprint(sources, check.kata()))
                        .add(check.testClass())
                        .add(new TreeMap<>(engine.settings().properties()).toString()));
    }

    /** Callers ask about many checks of the same sources in a row, so the last answers are kept. */
    @SuppressWarnings("ReferenceEquality") // Equal sources read again may come with other tests.
    private synchronized String fingerprint(Sources sources, Kata kata) {
        if (sources != fingerprinted) {
            fingerprints.clear();
            fingerprinted = sources;
        }
        return fingerprints.computeIfAbsent(kata, key -> {
            Fingerprint fingerprint = new Fingerprint().add(JavaSource.under(kata.testSources()));
            course.katasUpTo(kata)
                    .forEach(layer -> fingerprint.add(layer.name()).add(Engine.layer(sources, layer)));
            return fingerprint.finish();
        });
    }
}
