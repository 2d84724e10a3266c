package dev.poolcraft.mutants;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs each of PIT's mutants of a step's answer against that step's test class. */
final class PitMutants {
    private static final int TARGET_PERCENT = 90;

    private final Course course;
    private final Reference reference;
    private final Engine engine;
    private final Path scratch;

    private int mutants;
    private int killed;

    PitMutants(Course course, Reference reference, Engine engine, Path scratch) {
        this.course = course;
        this.reference = reference;
        this.engine = engine;
        this.scratch = scratch;
    }

    /** Returns whether enough were killed. */
    boolean killsEnough(List<Step> steps) throws CompileFailure, IOException {
        Pit pit = new Pit(engine.compile(reference.solved(), course.lastKata()));
        for (Step step : steps) {
            test(
                    Check.of(course, step),
                    reference.answerTo(step).stream()
                            .flatMap(lines -> pit.mutantsIn(lines).stream())
                            .toList());
        }
        System.out.printf("PIT: killed %d of %d mutants (%.1f%%).%n", killed, mutants, 100.0 * killed / mutants);
        return killed * 100 >= mutants * TARGET_PERCENT;
    }

    private void test(Check check, List<BytecodeMutant> ofStep) throws CompileFailure, IOException {
        Build original = engine.compileWithTest(reference.solved(), check.kata(), check.testClass());

        for (BytecodeMutant mutant : ofStep) {
            Failure failure = engine.run(mutant.plantIn(original, scratch), check, false, Map.of())
                    .failure();
            mutants++;
            if (failure != null && failure.isFoundByTest()) {
                killed++;
                System.out.printf("%s killed   %s [%s in %s]%n", check.id(), mutant, failure.kind(), failure.test());
            } else {
                System.out.printf("%s SURVIVED %s%n", check.id(), mutant);
            }
        }
    }
}
