package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.ModelAnswers;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.work.LearnerWork;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "diff",
        description = "Compare your answer with the reference. Changes nothing.",
        footerHeading = "%nExample:%n",
        footer = {"  ./kata diff 4.6"})
final class DiffCommand extends CourseCommand {
    @Parameters(paramLabel = "STEPS", description = STEPS)
    String steps = "";

    @Override
    public Integer call() {
        Course course = course();
        List<Step> selected = course.select(steps);
        List<String> diff;
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(selected.size()))) {
            Course source = new ModelAnswers(course, new Progress(course, engine)).sourceFor(selected);
            diff = new LearnerWork(source).diff(selected);
        }
        out().println(
                        diff.isEmpty()
                                ? "Yours is the same as the reference, layout and comments aside."
                                : "Lines with - are yours, and lines with + are the reference's.");
        diff.forEach(line -> out().println(coloured(line, style())));
        return OK;
    }

    private static String coloured(String line, Style style) {
        if (line.startsWith("-")) {
            return style.bad(line);
        }
        return line.startsWith("+") ? style.good(line) : line;
    }
}
