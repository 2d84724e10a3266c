package dev.poolcraft.kata.proof;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a step's race tests find, beside what the same scenarios find when they are looped on real threads for as long.
 *
 * @param time how long the race tests take on the reference
 * @param falseAlarm why the reference failed in the loop, if it did; the loop's finds are then worth nothing
 */
public record StressComparison(
        Step step,
        Duration time,
        int races,
        int explorerFinds,
        int loopFinds,
        @Nullable Failure falseAlarm) {

    /** Returns nothing for a step with no race tests and no race slips. */
    public static Optional<StressComparison> of(Engine engine, Check check, Sources reference, List<Answer> races)
            throws CompileFailure {
        Step step = Objects.requireNonNull(check.step());
        Build right = engine.compileWithTest(reference, check.kata(), check.testClass());
        // Not timed, because this run may have to start a JVM.
        engine.run(right, check, true, Map.of());
        long start = System.nanoTime();
        Verdict explored = engine.run(right, check, true, Map.of());
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        if (explored.failure() != null) {
            throw new UserError(
                    "The reference fails " + check + ": " + explored.failure().message());
        }
        if (explored.testsPassed() == 0 && races.isEmpty()) {
            return Optional.empty();
        }

        // Scenarios that need the virtual clock are skipped by the loop, and leave their time to the others.
        int loopable = engine.run(right, check, true, loopingFor(Duration.ZERO)).testsPassed();
        Map<String, String> loop = loopingFor(time.dividedBy(Math.max(1, loopable)));
        Failure falseAlarm = find(engine.run(right, check, true, loop));
        int explorerFinds = 0;
        int loopFinds = 0;
        for (Answer race : races) {
            Build wrong = engine.compileWithTest(race.applyTo(reference), check.kata(), check.testClass());
            explorerFinds += find(engine.run(wrong, check, true, Map.of())) == null ? 0 : 1;
            loopFinds += find(engine.run(wrong, check, true, loop)) == null ? 0 : 1;
        }
        return Optional.of(new StressComparison(step, time, races.size(), explorerFinds, loopFinds, falseAlarm));
    }

    private static Map<String, String> loopingFor(Duration eachTest) {
        return Map.of("race.stressMillis", String.valueOf(eachTest.toMillis()));
    }

    private static @Nullable Failure find(Verdict verdict) {
        Failure failure = verdict.failure();
        return failure != null && failure.isFoundByTest() ? failure : null;
    }
}
