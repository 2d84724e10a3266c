package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.lesson.Lesson;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "hint",
        description = "Show a hint from the lesson.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata hint              for the step that you are on", "  ./kata hint 4.6 --level 2"})
final class HintCommand extends CourseCommand {
    @Parameters(
            paramLabel = "STEP",
            arity = "0..1",
            description = "Such as 4.6. Default: the first step that does not pass.")
    @Nullable
    String step;

    @Option(
            names = {"-l", "--level"},
            paramLabel = "N",
            description = "From 1, a nudge (the default), to 3, an outline.")
    int level = 1;

    @Override
    public Integer call() {
        if (level < 1 || level > Lesson.HINTS_PER_STEP) {
            throw new UserError("There is no level " + level + ". Hints run from 1 to " + Lesson.HINTS_PER_STEP + ".");
        }
        Course course = course();
        Optional<Step> chosen = step == null ? currentStep(course) : Optional.of(course.step(step));
        chosen.ifPresentOrElse(
                found -> show(course, found), () -> out().println("Every step passes. Name a step to see its hints."));
        return OK;
    }

    private static Optional<Step> currentStep(Course course) {
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1))) {
            return new Progress(course, engine).currentStep();
        }
    }

    private void show(Course course, Step chosen) {
        String hint = Lesson.of(course.kataOf(chosen)).hints(chosen).get(level - 1);
        out().printf("%s: hint %d of %d%n%n%s%n", chosen, level, Lesson.HINTS_PER_STEP, hint);
        if (level < Lesson.HINTS_PER_STEP) {
            out().printf("%nFor more: ./kata hint %s --level %d%n", chosen.id(), level + 1);
        } else if (course.hasReference()) {
            out().printf("%nStill stuck? './kata diff %s' shows the answer.%n", chosen.id());
        }
    }
}
