package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.StepList;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "score", description = "Count the steps that pass. It exits 0 whatever the count.")
final class ScoreCommand extends CourseCommand {
    @Option(
            names = "--github",
            paramLabel = "FILE",
            description = "In GitHub Actions: report the points, and add the steps to this job summary.")
    @Nullable
    Path summary;

    @Override
    public Integer call() throws IOException {
        Course course = course();
        StepList list;
        try (Engine engine = Engine.open(course)) {
            list = StepList.of(course, engine);
        }
        List<String> lines = list.lines(course, Style.PLAIN);
        lines.forEach(out()::println);
        if (summary != null) {
            Tally tally = list.tally(course);
            int points = tally.done();
            int most = tally.total();
            String report = "## Points: %s of %s\n\n```\n%s\n```\n".formatted(points, most, String.join("\n", lines));
            Files.writeString(summary, report, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            // GitHub Classroom reads the points from annotations with these two titles.
            out().println("::notice title=Autograding complete::Points " + points + "/" + most);
            out().println("::notice title=Autograding report::{\"totalPoints\":" + points + ",\"maxPoints\":" + most
                    + "}");
        }
        return OK;
    }
}
