package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.proof.StressComparison;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "stress",
        description = {
            "Compare the race tests with a plain stress loop.",
            "Times each step's race tests on the reference, and gives a loop on real threads as long to catch each of"
                    + " the step's race slips. Run it on an idle machine."
        })
final class DevStressCommand extends CourseCommand {
    @Parameters(arity = "0..1", paramLabel = "STEP|KATA", description = "Default: the whole course.")
    String selection = "all";

    @Override
    public Integer call() throws CompileFailure {
        Course course = course();
        Sources reference = Reference.load(course).solved();
        List<Answer> answers = Catalogue.load(course).answers();
        List<StressComparison> rows = new ArrayList<>();
        try (Engine engine =
                Engine.open(course, Settings.of(course).onReference(true).forRuns(1))) {
            for (Step step : course.select(selection)) {
                List<Answer> races = answers.stream()
                        .filter(answer -> answer.step().equals(step) && answer.kind() == Answer.Kind.RACE)
                        .toList();
                StressComparison.of(engine, Check.of(course, step), reference, races)
                        .ifPresent(row -> {
                            print(row);
                            rows.add(row);
                        });
            }
        }
        if (rows.isEmpty()) {
            throw new UserError(selection + " has no race tests.");
        }
        summarise(rows);
        return rows.stream().allMatch(row -> row.falseAlarm() == null) ? OK : FAILED;
    }

    private void print(StressComparison row) {
        out().printf("%-5s %5d ms  %s%n", row.step().id(), row.time().toMillis(), finds(List.of(row)));
        if (row.falseAlarm() != null) {
            out().println("      The reference fails in the loop, so its finds here prove nothing: "
                    + row.falseAlarm().message());
        }
    }

    private void summarise(List<StressComparison> rows) {
        long[] millis =
                rows.stream().mapToLong(row -> row.time().toMillis()).sorted().toArray();
        out().printf(
                        "Steps: %d, median %d ms, worst %d ms.%n",
                        millis.length, millis[millis.length / 2], millis[millis.length - 1]);
        out().println("In all: " + finds(rows) + ".");
    }

    private static String finds(List<StressComparison> rows) {
        return "race slips %d, caught by race tests %d, by the loop %d"
                .formatted(
                        rows.stream().mapToInt(StressComparison::races).sum(),
                        rows.stream().mapToInt(StressComparison::explorerFinds).sum(),
                        rows.stream().mapToInt(StressComparison::loopFinds).sum());
    }
}
