package dev.poolcraft.kata.proof;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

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

    /** All that must hold of some steps of the course. */
    public static List<Claim> about(Course course, Reference reference, List<Step> steps) {
        List<Claim> claims = new ArrayList<>();
        for (Check check : Check.of(course, steps)) {
            Step step = check.step();
            List<Step> own = check.kata().steps();
            Step last = step == null ? own.get(own.size() - 1) : step;
            if (step != null) {
                claims.add(new Claim(Part.STAIRCASE, "the open step", () -> reference.before(step), check, false));
            }
            claims.add(new Claim(Part.STAIRCASE, "the reference", () -> reference.after(last), check, true));
        }
        for (Answer answer : Catalogue.load(course).answers()) {
            if (steps.contains(answer.step())) {
                claims.addAll(about(course, answer, () -> answer.applyTo(reference.solved())));
            }
        }
        return claims;
    }

    private static List<Claim> about(Course course, Answer answer, Supplier<Sources> sources) {
        Check own = Check.of(course, answer.step());
        return switch (answer.kind()) {
            case SLIP -> List.of(new Claim(Part.SLIPS, "the slip " + answer.name(), sources, own, false));
            case RACE -> List.of(new Claim(Part.RACES, "the race " + answer.name(), sources, own, false));
            case RIGHT ->
                Stream.concat(Stream.of(own), Check.ofLayering(answer.kata()))
                        .map(check -> new Claim(Part.RIGHTS, "the right answer " + answer.name(), sources, check, true))
                        .toList();
        };
    }

    public Outcome test(Engine engine, boolean raceTestsOnly) {
        long start = System.nanoTime();
        Verdict verdict = run(engine, sources, check, raceTestsOnly);
        Failure failure = verdict.failure();
        // Code that does not compile says nothing about whether the tests would have caught it.
        boolean holds = failure == null ? passes : !passes && failure.isFoundByTest();
        return new Outcome(holds, verdict, Duration.ofNanos(System.nanoTime() - start));
    }

    /** An answer that cannot be applied fails as one that does not compile. */
    static Verdict run(Engine engine, Supplier<Sources> sources, Check check, boolean raceTestsOnly) {
        try {
            return engine.run(sources.get(), check, raceTestsOnly);
        } catch (UserError malformed) {
            return Verdict.of(Failure.of(Failure.Kind.COMPILE_ERROR, String.valueOf(malformed.getMessage())));
        }
    }

    @Override
    public String toString() {
        return subject + (passes ? " passes " : " fails ") + check;
    }
}
