package dev.poolcraft.kata.proof;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * That some state of the layers passes a check, or that it fails it.
 *
 * @param subject that state in words, such as {@code slip no-recheck}
 */
public record Claim(Part part, String subject, Supplier<Sources> sources, Check check, boolean passes) {

    public enum Part {
        STAIRCASE,
        SLIPS,
        RACES,
        RIGHTS
    }

    /** What running a claim showed. */
    public record Outcome(boolean holds, Verdict verdict, Duration time) {}

    public Outcome test(Engine engine, boolean raceTestsOnly) {
        long start = System.nanoTime();
        Verdict verdict;
        try {
            verdict = engine.run(sources.get(), check, raceTestsOnly);
        } catch (UserError malformed) {
            verdict = Verdict.of(Failure.of(Failure.Kind.COMPILE_ERROR, String.valueOf(malformed.getMessage())));
        }
        Failure failure = verdict.failure();
        // Code that does not compile says nothing about whether the tests would have caught it.
        boolean holds = failure == null ? passes : !passes && failure.isFoundByTest();
        return new Outcome(holds, verdict, Duration.ofNanos(System.nanoTime() - start));
    }

    @Override
    public String toString() {
        return subject + (passes ? " passes " : " fails ") + check;
    }
}
