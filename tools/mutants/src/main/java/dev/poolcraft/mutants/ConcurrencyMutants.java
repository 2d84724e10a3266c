package dev.poolcraft.mutants;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.YamlMap;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Runs each concurrency mutant of a step's answer against that step's test class. */
final class ConcurrencyMutants {
    private static final int TARGET_PERCENT = 95;

    private final Course course;
    private final Reference reference;
    private final Engine engine;

    /** The mutants that keep their gap's contract, as "step name". The file gives the reasons. */
    private final Set<String> equivalent = new HashSet<>();

    private int killed;
    private int survived;
    private int spared;
    private int wronglyKilled;

    ConcurrencyMutants(Course course, Reference reference, Engine engine) {
        this.course = course;
        this.reference = reference;
        this.engine = engine;
        YamlMap.readList(course.root().resolve("tools/mutants/equivalent.yaml"))
                .forEach(group ->
                        equivalent.addAll(group.allowing("why", "mutants").texts("mutants")));
    }

    /** Returns whether enough of the harmful mutants were killed, and none of the harmless ones. */
    boolean killsEnough(List<Step> steps) {
        for (Step step : steps) {
            List<SourceMutant> mutants = reference.answerTo(step).stream()
                    .flatMap(lines -> SourceMutant.in(lines).stream())
                    .toList();
            InParallel.map(
                    mutants,
                    engine.settings().jvms(),
                    mutant -> test(mutant, step),
                    (mutant, failure) -> count(step.id() + " " + mutant.name(), failure));
        }
        System.out.printf(
                "Concurrency: killed %d of %d harmful mutants. Of %d equivalent ones, %d were refused.%n",
                killed, killed + survived, spared + wronglyKilled, wronglyKilled);
        return killed * 100 >= (killed + survived) * TARGET_PERCENT && wronglyKilled == 0;
    }

    private Optional<Failure> test(SourceMutant mutant, Step step) {
        Sources sources = reference.solved().with(mutant.changed());
        return Optional.ofNullable(engine.run(sources, Check.of(course, step)).failure());
    }

    private void count(String name, Optional<Failure> failure) {
        if (failure.isPresent() && !failure.get().isFoundByTest()) {
            // The operators know no types, so some mutants do not compile.
            return;
        }
        String verdict;
        if (equivalent.contains(name) && failure.isEmpty()) {
            spared++;
            verdict = "equivalent";
        } else if (equivalent.contains(name)) {
            wronglyKilled++;
            verdict = "REFUSED";
        } else if (failure.isPresent()) {
            killed++;
            verdict = "killed";
        } else {
            survived++;
            verdict = "SURVIVED";
        }
        System.out.printf(
                "%-10s %s%s%n",
                verdict, name, failure.map(found -> " [" + found.test() + "]").orElse(""));
    }
}
