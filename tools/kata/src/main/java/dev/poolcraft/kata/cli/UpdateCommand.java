package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.work.EditionUpdate;
import dev.poolcraft.kata.work.GitUpdate;
import dev.poolcraft.kata.work.Update;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "update",
        description = "Take a course update, after a backup. All that you wrote stays.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  ./kata update ../edition-2.zip      in an edition: take in a newer one",
            "  sh ../edition-2/kata update --into .    the same, in an edition of release 0.1.0",
            "  ./kata update                       in a Git clone, after 'git pull --no-rebase --no-commit'",
            "  ./kata update --work-from ../old    in a fresh download: bring over your work"
        })
final class UpdateCommand extends CourseCommand {
    @Parameters(paramLabel = "NEW", arity = "0..1", description = "The newer edition: a folder or a zip.")
    @Nullable
    Path newer;

    @Option(
            names = "--into",
            paramLabel = "DIR",
            description = "Update the edition in DIR from this copy of the course.")
    @Nullable
    Path into;

    @Option(names = "--work-from", paramLabel = "DIR", description = "Merge in the katas of an older full copy.")
    @Nullable
    Path workFrom;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Stream.of(newer, into, workFrom).filter(Objects::nonNull).count() > 1) {
            throw new UserError("Name one of NEW, --into and --work-from.");
        }
        Course course = course();
        if (newer != null) {
            return updateEdition(course, newer);
        }
        if (into != null) {
            return updateEdition(Course.at(into), course.root());
        }
        if (workFrom != null) {
            return report("Brought over your work.", Update.withWorkFrom(Course.at(workFrom), course));
        }
        if (!course.hasReference()) {
            throw new UserError("Name the newer edition that you were given: ./kata update FOLDER-OR-ZIP");
        }
        return report("Merged the katas.", GitUpdate.apply(course));
    }

    private int updateEdition(Course learners, Path from) throws IOException, InterruptedException {
        Update.Result result = EditionUpdate.apply(learners, from);
        Edition updated = Objects.requireNonNull(Course.at(learners.root()).edition());
        return report("Updated to edition " + updated.version() + ".", result);
    }

    private int report(String headline, Update.Result result) {
        out().println(result.change()
                .map(change -> headline + " Files changed: " + change.files().size() + ".\n" + change.wayBack())
                .orElse("Nothing to do."));
        result.notes().forEach(out()::println);
        return OK;
    }
}
