package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.work.Change;
import dev.poolcraft.kata.work.LearnerWork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "solve",
        description = "Fill in the reference answer, after a backup. The rest of your code stays.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata solve 4.6", "  ./kata solve 1,2,3    join the course at kata 04"})
final class SolveCommand extends CourseCommand {
    @Parameters(paramLabel = "STEPS", description = STEPS)
    String steps = "";

    @Override
    public Integer call() {
        Course course = course();

        List<Step> selected = course.select(steps);
        Sources before = Sources.ofLearner(course);
        List<Step> atRisk = atRisk(course, selected);
        Optional<Change> change = new LearnerWork(course).solve(selected);
        if (change.isEmpty()) {
            out().println("Nothing to do: that is the reference answer already.");
            return OK;
        }
        String solved = course.describe(change.get().steps());
        report("Solved " + solved + ".", change.get(), change.get().wayBack(solved));
        List<Step> broken = brokenSteps(course, atRisk, before);
        if (broken.isEmpty()) {
            return OK;
        }
        String earlier = course.describe(broken);
        out().printf(
                        "%nYour answer to %s passed before, and fails beside the reference's answer to %s.%n",
                        earlier, solved);
        out().printf(
                        "See why with './kata check %s', take the reference there too with './kata solve %s', or undo.%n",
                        earlier, earlier);
        return FAILED;
    }

    /** A layer knows nothing of those above it, so only earlier steps of the same kata are at risk, if they are begun. */
    private static List<Step> atRisk(Course course, List<Step> solved) {
        GapFinder finder = new GapFinder(course);
        return solved.stream()
                .filter(step -> !course.kataOf(step).isTrack())
                .flatMap(step -> course.kataOf(step).steps().stream().takeWhile(other -> !other.equals(step)))
                .filter(step -> !solved.contains(step))
                .distinct()
                .filter(step -> !finder.isUntouched(step))
                .toList();
    }

    private List<Step> brokenSteps(Course course, List<Step> atRisk, Sources before) {
        if (atRisk.isEmpty()) {
            return List.of();
        }
        err().println("Checking the earlier steps...");
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(atRisk.size()))) {
            Progress progress = new Progress(course, engine);
            List<Step> broken = new ArrayList<>(progress.failing(Sources.ofLearner(course), atRisk));
            broken.removeAll(progress.failing(before, broken));
            return broken;
        }
    }
}
