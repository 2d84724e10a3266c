package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.lesson.Lesson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "hint",
        description = "Show a hint from the lesson.",
        footer = {"", "Examples:", "  ./kata hint              for the step that you are on", "  ./kata hint 4.6 --level 2"})
final class HintCommand extends CourseCommand {
    @Parameters(paramLabel = "STEP", description = "Such as 4.6.")
    String step = "";

    @Option(names = {"-l", "--level"}, paramLabel = "N", description = "From 1, a nudge (the default), to 3, an outline.")
    int level = 1;

    @Override
    public Integer call() {
        if (level < 1 || level > Lesson.HINTS_PER_STEP) {
            throw new UserError("There is no level " + level + ". Hints run from 1 to " + Lesson.HINTS_PER_STEP + ".");
        }
        Course course = course();
        Step chosen = course.step(step);
        String hint = Lesson.of(course.kataOf(chosen)).hints(chosen).get(level - 1);
        out().printf("%s: hint %d of %d%n%n%s%n", chosen, level, Lesson.HINTS_PER_STEP, hint);
        if (level < Lesson.HINTS_PER_STEP) {
            out().printf("%nFor more: ./kata hint %s --level %d%n", chosen.id(), level + 1);
        } else if (course.hasReference()) {
            out().printf("%nStill stuck? './kata diff %s' shows the answer.%n", chosen.id());
        }
        return OK;
    }
}
