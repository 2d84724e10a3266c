package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.work.Change;
import dev.poolcraft.kata.work.LearnerWork;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "solve",
        description = "Fill in the reference answer, after a backup. The rest of your code stays.",
        footer = {"", "Examples:", "  ./kata solve 4.6", "  ./kata solve 1,2,3    join the course at kata 04"})
final class SolveCommand extends RewritingCommand {
    @Parameters(paramLabel = "STEPS", description = STEPS)
    String steps = "";

    @Override
    public Integer call() {
        Course course = course();
        LearnerWork work = new LearnerWork(course);
        Optional<Change> change = work.solve(course.select(steps));
        if (change.isEmpty()) {
            out().println("Nothing to do: that is the reference answer already.");
            return OK;
        }
        String solved = work.describe(change.get().steps());
        report("Solved " + solved + ".", change.get(), solved);
        return OK;
    }
}
