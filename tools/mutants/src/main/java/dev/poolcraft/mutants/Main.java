package dev.poolcraft.mutants;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs each mutant of a step's answer against that step's test class, and fails if under 90% are killed. */
public final class Main {
    private static final int TARGET_PERCENT = 90;

    private final Course course;
    private final Reference reference;
    private final Engine engine;
    private final Path scratch;

    private int mutants;
    private int killed;

    private Main(Course course, Engine engine, Path scratch) {
        this.course = course;
        this.reference = Reference.load(course);
        this.engine = engine;
        this.scratch = scratch;
    }

    /** Takes the course's folder, a folder that it may overwrite, and steps or katas with commas between them. */
    public static void main(String[] arguments) throws CompileFailure, IOException {
        Course course = Course.at(Path.of(arguments[0]).normalize());
        List<Step> steps = course.select(arguments[2]);
        boolean enough;
        try (Engine engine =
                Engine.open(course, Settings.of(course).onReference(true).forRuns(1))) {
            enough = new Main(course, engine, Path.of(arguments[1])).killsEnough(steps);
        }
        System.exit(enough ? 0 : 1);
    }

    private boolean killsEnough(List<Step> steps) throws CompileFailure, IOException {
        Pit pit = new Pit(engine.compile(reference.solved(), course.lastKata()));
        for (Step step : steps) {
            test(
                    Check.of(course, step),
                    reference.answerTo(step).stream()
                            .flatMap(lines -> pit.mutantsIn(lines).stream())
                            .toList());
        }
        System.out.printf("Killed %d of %d mutants (%.1f%%).%n", killed, mutants, 100.0 * killed / mutants);
        return killed * 100 >= mutants * TARGET_PERCENT;
    }

    private void test(Check check, List<Mutant> ofStep) throws CompileFailure, IOException {
        Build original = engine.compileWithTest(reference.solved(), check.kata(), check.testClass());
        Failure unmutated = failureOf(original, check);
        if (unmutated != null) {
            throw new IllegalStateException("The reference itself fails " + check + ": " + unmutated.message());
        }
        for (Mutant mutant : ofStep) {
            Failure failure = failureOf(mutant.plantIn(original, scratch), check);
            mutants++;
            if (failure != null && failure.isFoundByTest()) {
                killed++;
                System.out.printf("%s killed   %s [%s in %s]%n", check.id(), mutant, failure.kind(), failure.test());
            } else {
                System.out.printf("%s SURVIVED %s%n", check.id(), mutant);
            }
        }
    }

    private @Nullable Failure failureOf(Build build, Check check) {
        return engine.run(build, check, false, Map.of()).failure();
    }
}
