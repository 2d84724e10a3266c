package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.export.Export;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write a student edition, which by default holds no answer to any open step.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  ./kata export ../students",
            "  ./kata export ../workshop --open 3.7,4.7,5.3,6.3",
            "  ./kata export ../debugging --bug no-recheck-after-offer"
        })
final class ExportCommand extends CourseCommand {
    @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
    Path directory = Path.of("");

    @Option(
            names = "--open",
            paramLabel = "STEPS",
            description = "Leave just these open and fill in the rest. " + STEPS)
    @Nullable
    String open;

    @Option(
            names = "--bug",
            paramLabel = "NAME",
            description = "Plant this slip from solutions/catalogue in finished code.")
    @Nullable
    String bug;

    @Option(
            names = "--answers",
            description = "For an ungraded workshop: let 'diff' and 'why' show a step's answer once it passes.")
    boolean answers;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Course course = course();
        course.requireReference();
        Answer slip = bug == null ? null : Catalogue.load(course).named(bug);
        List<Step> steps = open != null ? course.select(open) : slip == null ? course.steps() : List.of();
        Path target = directory.toAbsolutePath().normalize();
        new Export(course, steps, slip, answers).writeTo(target);
        out().println("Wrote a student edition to " + target + ", with " + steps.size()
                + (steps.size() == 1 ? " step open." : " steps open."));
        if (slip != null) {
            out().println("The bug, which the edition does not name, is in step " + slip.step() + ". " + slip.why());
            out().println("To grade just the fix, add --due " + slip.step().id() + " to './kata grade'.");
        }
        return OK;
    }
}
