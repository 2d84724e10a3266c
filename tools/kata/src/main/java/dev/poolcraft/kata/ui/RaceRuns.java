package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.live.SavePoller;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.testrun.TestRequest;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Replay;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs race tests for the player, on the learner's code or on the reference without a guard. */
record RaceRuns(Course course, Engine engine, SharedVerdicts verdicts, Guards guards) {

    /**
     * Code whose race tests can be steered.
     *
     * @param query names it in an address
     * @param version that of the learner's files, or empty for a puzzle
     * @param guard the one that was taken out, if this is a puzzle
     */
    record Subject(
            String query,
            String version,
            Step step,
            Sources sources,
            @Nullable Answer guard) {
        String title() {
            return guard == null ? step.toString() : "Puzzle: " + guard.name();
        }
    }

    /** The code that an address names, as {@code step=01.4} or {@code puzzle=NAME}. */
    Subject subject(Query query) {
        if (query.has("puzzle")) {
            return puzzle(query.get("puzzle"));
        }
        Step step = course.step(query.get("step"));
        Sources sources = Sources.ofLearner(course);
        String version = SavePoller.versionOf(sources);
        if (query.has("version") && !query.get("version").equals(version)) {
            throw new UserError("Your code has changed since this race was run. Reload the page to run the new code.");
        }
        return new Subject("step=" + step.id(), version, step, sources, null);
    }

    private Subject puzzle(String name) {
        Guards.Removal removal = guards.remove(name);
        Answer guard = removal.guard();
        if (!guard.guard()) {
            throw new UserError(name + " is not one of the puzzles.");
        }

        return new Subject("puzzle=" + Query.encode(name), "", guard.step(), removal.after(), guard);
    }

    /** The schedule that the explorer finds, if it finds one. */
    Optional<RaceTrace> failing(Subject subject) {
        Answer guard = subject.guard();
        if (guard != null) {
            return guards.race(guards.remove(guard.name())).map(Failure::trace);
        }
        Check check = Check.of(course, subject.step());
        Failure failure = verdicts.of(subject.sources(), check).failure();
        if (failure != null && failure.trace() == null) {
            // A plain test may fail first, and then the race tests have not been run.
            failure = engine.run(subject.sources(), check, true).failure();
        }
        return Optional.ofNullable(failure).map(Failure::trace);
    }

    Replay replay(Subject subject, String test, String schedule) throws CompileFailure {
        Check check = Check.of(course, subject.step());
        Build build = engine.compileWithTest(subject.sources(), check.kata(), check.testClass());
        Verdict verdict = engine.steer(build, check, new TestRequest.Steering(test, schedule));
        Replay replay = verdict.replay();
        if (replay == null) {
            throw new UserError(Objects.requireNonNull(verdict.failure()).message());
        }
        return subject.guard() == null ? replay : new Replay(guards.redacted(replay.trace()), replay.tests());
    }
}
