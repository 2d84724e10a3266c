package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.work.LearnerWork;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reset",
        description = "Start a step again, after a backup. Also restores a deleted file or method.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata reset 4.6", "  ./kata reset 04 --whole-files"})
final class ResetCommand extends RewritingCommand {
    @Parameters(paramLabel = "STEPS", description = STEPS)
    String steps = "";

    @Option(
            names = "--whole-files",
            description = "Start the steps' files again, with all else that you wrote in them.")
    boolean wholeFiles;

    @Override
    public Integer call() {
        Course course = course();
        LearnerWork work = new LearnerWork(course);
        List<Step> selected = course.select(steps);
        (wholeFiles ? work.resetWholeFiles(selected) : work.reset(selected))
                .ifPresentOrElse(
                        change -> report(
                                "Reset " + work.describe(change.steps()) + ".",
                                change,
                                wholeFiles ? "--backup " + change.backup() : work.describe(change.steps())),
                        () -> out().println("Nothing to do: that is as it was handed out."));
        return OK;
    }
}
