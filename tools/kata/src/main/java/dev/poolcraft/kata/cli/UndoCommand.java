package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.work.Change;
import dev.poolcraft.kata.work.LearnerWork;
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
final class UndoCommand extends RewritingCommand {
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
        LearnerWork work = new LearnerWork(course());
        if (list) {
            List<String> backups = work.backups();
            out().println(
                            backups.isEmpty()
                                    ? "There are no backups yet."
                                    : String.join(System.lineSeparator(), backups));
            return OK;
        }
        undo(work)
                .ifPresentOrElse(
                        change -> report(
                                backup == null
                                        ? "Undid " + work.describe(change.steps()) + "."
                                        : "Put back backup " + backup + ".",
                                change,
                                "--backup " + change.backup()),
                        () -> out().println("Nothing to undo. './kata undo --list' shows the backups."));
        return OK;
    }

    private Optional<Change> undo(LearnerWork work) throws IOException {
        if (backup == null) {
            return steps == null ? work.undoLatest() : work.undo(work.course().select(steps));
        }
        if (steps != null) {
            throw new UserError("Name steps or a backup, not both.");
        }
        return work.restoreBackup(backup);
    }
}
