package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.verdict.Failure;
import java.util.List;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "why",
        description = {
            "List the guards against races, or remove one and see what breaks.",
            "It works on a scratch copy of the reference, and shows part of that step's answer."
        })
final class WhyCommand extends CourseCommand {
    private static final int TEXT_WIDTH = 88;
    private static final String INDENT = "      ";

    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A name from the list.")
    @Nullable
    String name;

    @Override
    public Integer call() {
        Course course = course();
        // An edition runs the learner's code too, to see which of its steps pass.
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1).onReference(course.hasReference()))) {
            Guards guards = new Guards(course, engine);
            if (name == null) {
                list(guards.shown(), course);
                return OK;
            }
            Guards.Removal removal = guards.remove(name);
            showChange(removal);
            Check check = Check.of(course, removal.guard().step());
            // A plain test may fail too, but only a race test has a schedule to show.
            Failure failure = guards.race(removal)
                    .orElseGet(() -> engine.run(removal.after(), check).failure());
            if (failure == null) {
                out().println("\nNo test of step " + check.id() + " noticed, which is a fault in the course.");
                return FAILED;
            }
            out().println("\nWhat breaks (line numbers are the copy's):");
            FailureText.lines(failure, style()).forEach(out()::println);
            return failure.isFoundByTest() ? OK : FAILED;
        }
    }

    private void list(List<Answer> guards, Course course) {
        for (Answer guard : guards) {
            out().printf("%-5s %s%n", guard.step().id(), style().strong(guard.name()));
            out().println(INDENT + WordUtils.wrap(guard.why(), TEXT_WIDTH, "\n" + INDENT, false));
        }
        if (!course.hasReference()) {
            out().println("A step's guards are listed once it passes.");
        }
        out().println("'./kata why NAME' removes that guard and shows the schedule that then breaks.");
        out().println("In './kata ui', each is a puzzle in which you find that schedule yourself.");
    }

    private void showChange(Guards.Removal removal) {
        Answer guard = removal.guard();
        if (guard.kind() == Answer.Kind.RIGHT) {
            throw new UserError(guard.name() + " is a right answer, so nothing breaks. './kata why' lists the guards.");
        }
        out().println(style().strong(guard.name() + " (step " + guard.step() + ")"));
        out().println(WordUtils.wrap(guard.why(), TEXT_WIDTH));
        out().println("\nThe change, made in a scratch copy of the reference:");
        removal.before().diffTo(removal.after()).forEach(out()::println);
    }
}
