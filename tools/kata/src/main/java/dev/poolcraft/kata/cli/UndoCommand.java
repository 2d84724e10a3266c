package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.work.Change;
import dev.poolcraft.kata.work.Undo;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description = "Take back a solve or a reset, after a backup. What you wrote elsewhere since then stays.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  ./kata undo              the latest solve or reset",
            "  ./kata undo 4.6",
            "  ./kata undo --backup 3"
        })
final class UndoCommand extends CourseCommand {
    @Parameters(paramLabel = "STEPS", arity = "0..1", description = STEPS)
    @Nullable
    String steps;

    @Option(names = "--backup", paramLabel = "N", description = "Put back the whole files of one backup.")
    @Nullable
    Integer backup;

    @Option(names = "--list", description = "List the backups and change nothing.")
    boolean list;

    @Override
    public Integer call() throws IOException {
        Course course = course();
        Undo undo = new Undo(course);
        if (list) {
            List<String> backups = undo.backups();
            (backups.isEmpty() ? List.of("There are no backups yet.") : backups).forEach(out()::println);
            return OK;
        }
        if (backup != null && steps != null) {
            throw new UserError("Name steps or a backup, not both.");
        }
        Optional<Change> result = backup != null
                ? undo.wholeFiles(backup)
                : steps != null ? undo.steps(course.select(steps)) : undo.latest();
        if (result.isEmpty()) {
            out().println("Nothing to undo. './kata undo --list' shows the backups.");
            return OK;
        }
        Change change = result.get();
        String headline = backup == null ? "Undid " + course.describe(change.steps()) : "Put back backup " + backup;
        report(headline + ".", change, change.wayBack());
        return OK;
    }
}
