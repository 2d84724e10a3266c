package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.work.LearnerWork;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "generate",
        description = "Rewrite the katas' main sources as starters cut from solutions, after a backup.")
final class GenerateCommand extends CourseCommand {
    @Parameters(
            paramLabel = "KATAS",
            arity = "0..1",
            description = "A kata, a track or a list of them. Default: every one.")
    @Nullable
    String katas;

    @Override
    public Integer call() {
        Course course = course();
        LearnerWork.generateStarters(course, katas == null ? course.allKatas() : course.katasOf(course.select(katas)))
                .ifPresentOrElse(
                        change -> report("Generated the starters.", change, change.wayBack()),
                        () -> out().println("The starters are up to date."));
        return OK;
    }
}
