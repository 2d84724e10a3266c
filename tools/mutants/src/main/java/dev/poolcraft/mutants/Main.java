package dev.poolcraft.mutants;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.YamlMap;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.AnswerLines;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.verdict.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Plants mistakes in the reference's answers, and fails if the steps' tests catch too few. */
public record Main(Course course, List<Step> steps, Reference reference, Engine engine) {
    private static final int PIT_TARGET_PERCENT = 90;
    private static final int CONCURRENCY_TARGET_PERCENT = 95;

    /**
     * Takes the course's folder, steps or katas with commas between them, and the operators: {@code pit},
     * {@code concurrency} or {@code all}.
     */
    public static void main(String[] arguments) throws CompileFailure {
        Course course = Course.at(Path.of(arguments[0]).normalize());
        List<Step> steps = course.select(arguments[1]);
        String operators = arguments[2];
        if (!List.of("pit", "concurrency", "all").contains(operators)) {
            throw new IllegalArgumentException("operators should be pit, concurrency or all, not " + operators);
        }
        boolean enough = true;
        try (Engine engine = Engine.open(course, Settings.of(course).onReference(true))) {
            Main main = new Main(course, steps, Reference.load(course), engine);
            main.requirePassingReference();
            if (!operators.equals("concurrency")) {
                enough = main.runPit();
            }
            if (!operators.equals("pit")) {
                enough &= main.runConcurrencyOperators();
            }
        }
        System.exit(enough ? 0 : 1);
    }

    /** A test that fails anyway would kill every mutant. */
    private void requirePassingReference() {
        for (Step step : steps) {
            Failure failure =
                    engine.run(reference.solved(), Check.of(course, step)).failure();
            if (failure != null) {
                throw new IllegalStateException("The reference itself fails " + step + ": " + failure.message());
            }
        }
    }

    private boolean runPit() throws CompileFailure {
        Pit pit = new Pit(engine, reference.solved(), course.lastKata());
        return run(pit::mutantsIn, Set.of()).summarise("PIT", PIT_TARGET_PERCENT);
    }

    private boolean runConcurrencyOperators() {
        Set<String> equivalent = YamlMap.readList(course.root().resolve("tools/mutants/equivalent.yaml")).stream()
                .flatMap(group -> group.allowing("why", "mutants").texts("mutants").stream())
                .collect(Collectors.toSet());
        return run(new SourceMutator(engine, reference.solved())::mutantsIn, equivalent)
                .summarise("Concurrency", CONCURRENCY_TARGET_PERCENT);
    }

    private MutationRun run(Function<AnswerLines, List<Mutant>> mutator, Set<String> equivalent) {
        MutationRun run = new MutationRun(equivalent);
        for (Step step : steps) {
            List<Mutant> mutants = reference.answerTo(step).stream()
                    .map(mutator)
                    .flatMap(List::stream)
                    .toList();
            run.test(Check.of(course, step), mutants, engine.settings().jvms());
        }
        return run;
    }
}
