package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.work.Change;
import dev.poolcraft.kata.work.LearnerWork;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reset",
        description = "Start a step again, after a backup. Also restores a deleted file or method.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata reset 4.6", "  ./kata reset 04 --whole-files"})
final class ResetCommand extends CourseCommand {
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
        Optional<Change> result = wholeFiles ? work.resetWholeFiles(selected) : work.reset(selected);
        if (result.isEmpty()) {
            out().println("Nothing to do: that is as it was handed out.");
            return OK;
        }
        Change change = result.get();
        String reset = course.describe(change.steps());
        report("Reset " + reset + ".", change, wholeFiles ? change.wayBack() : change.wayBack(reset));
        return OK;
    }
}
