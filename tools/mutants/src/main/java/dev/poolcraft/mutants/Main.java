package dev.poolcraft.mutants;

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

/** Plants mistakes in the reference's answers, and fails if the steps' tests catch too few. */
public final class Main {
    private Main() {}

    /**
     * Takes the course's folder, a folder that it may overwrite, steps or katas with commas between them, and the
     * operators: {@code pit}, {@code concurrency} or {@code all}.
     */
    public static void main(String[] arguments) throws CompileFailure, IOException {
        Course course = Course.at(Path.of(arguments[0]).normalize());
        List<Step> steps = course.select(arguments[2]);
        String operators = arguments[3];
        if (!List.of("pit", "concurrency", "all").contains(operators)) {
            throw new IllegalArgumentException("operators should be pit, concurrency or all, not " + operators);
        }
        Reference reference = Reference.load(course);
        boolean enough = true;
        try (Engine engine = Engine.open(course, Settings.of(course).onReference(true))) {
            for (Step step : steps) {
                // A test that fails anyway would kill every mutant.
                Failure failure =
                        engine.run(reference.solved(), Check.of(course, step)).failure();
                if (failure != null) {
                    throw new IllegalStateException("The reference itself fails " + step + ": " + failure.message());
                }
            }
            if (!operators.equals("concurrency")) {
                enough = new PitMutants(course, reference, engine, Path.of(arguments[1])).killsEnough(steps);
            }
            if (!operators.equals("pit")) {
                enough &= new ConcurrencyMutants(course, reference, engine).killsEnough(steps);
            }
        }
        System.exit(enough ? 0 : 1);
    }
}
