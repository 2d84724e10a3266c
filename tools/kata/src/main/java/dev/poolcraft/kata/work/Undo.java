package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.rewrite.StepRewriter;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Starters;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Takes back one command, keeping what the learner has written elsewhere since. A result is empty if there was nothing
 * to take back. Each instance is good for one undo.
 */
public final class Undo {
    private final Course course;
    private final List<Backup> newestFirst;
    private final Starters starters;

    private final FileTransaction transaction;

    public Undo(Course course) throws IOException {
        this.course = course;
        this.newestFirst = new Backups(course).newestFirst();
        this.starters = new Starters(course);

        this.transaction = new FileTransaction(course);
    }

    /** A line for each backup, newest first. */
    public List<String> backups() {
        return newestFirst.stream().map(Backup::summary).toList();
    }

    /** Undoes the latest solve or reset that is not undone yet. */
    public Optional<Change> latest() {
        newestFirst.stream()
                .map(this::stepsLeftIn)
                .filter(steps -> !steps.isEmpty())
                .findFirst()
                .ifPresent(this::restoreSteps);
        return transaction.commit("undo");
    }

    /** Takes each step back to before its latest solve or reset. */
    public Optional<Change> steps(List<Step> steps) {
        restoreSteps(steps);
        return transaction.commit("undo " + course.describe(steps));
    }

    /** The steps that the backup's command changed, and that no undo has taken back to it yet. */
    private List<Step> stepsLeftIn(Backup backup) {
        return course.allSteps().stream()
                .filter(step -> backup.manifest().steps().contains(step.id()))
                .filter(step -> newestFirst.stream()
                        .noneMatch(later -> later.manifest().undoes().getOrDefault(step.id(), 0) == backup.number()))
                .toList();
    }

    private void restoreSteps(List<Step> steps) {
        List<Step> waiting = new ArrayList<>(steps);
        for (Backup backup : newestFirst) {
            List<Step> here =
                    stepsLeftIn(backup).stream().filter(waiting::contains).toList();
            if (here.isEmpty()) {
                continue;
            }
            waiting.removeAll(here);
            boolean wholeCommand = here.size() == backup.manifest().steps().size();
            for (Backup.Entry entry : backup.manifest().files()) {
                // A file that is still as the command left it holds no later work, and can go back byte for byte.
                if (wholeCommand && entry.after().equals(Backup.digest(transaction.content(fileOf(entry))))) {
                    restoreFile(backup, entry);
                } else {
                    here.forEach(step -> restoreGaps(step, backup, entry));
                }
            }
            here.forEach(step -> transaction.noteUndone(step, backup));
        }
    }

    private void restoreGaps(Step step, Backup backup, Backup.Entry entry) {
        for (SourceFile starter : starters.holding(step)) {
            if (starter.location().equals(fileOf(entry))) {
                try {
                    SourceFile earlier = backup.copyOf(entry)
                            .map(ExactText::read)
                            .map(starter::withText)
                            .orElse(starter);
                    transaction.put(
                            new StepRewriter(starters, step, starter).restore(transaction.versionOf(starter), earlier));
                } catch (UserError e) {
                    throw new UserError(
                            "Step " + step.id()
                                    + " cannot be undone by itself, because of this, in the file or in its backup:\n"
                                    + e.getMessage() + "\nNothing was changed. './kata undo --backup " + backup.number()
                                    + "' puts back whole files.",
                            e);
                }
            }
        }
    }

    /** Puts back every file of one backup, byte for byte. */
    public Optional<Change> wholeFiles(int number) {
        Backup backup = newestFirst.stream()
                .filter(candidate -> candidate.number() == number)
                .findFirst()
                .orElseThrow(() -> new UserError(
                        "There is no backup " + number + ". './kata undo --list' shows those there are."));
        backup.manifest().files().forEach(entry -> restoreFile(backup, entry));
        stepsLeftIn(backup).forEach(step -> transaction.noteUndone(step, backup));
        return transaction.commit("undo --backup " + number);
    }

    private void restoreFile(Backup backup, Backup.Entry entry) {
        Optional<byte[]> content = backup.copyOf(entry).map(TextFiles::bytes);
        transaction.put(fileOf(entry), content);
    }

    private Path fileOf(Backup.Entry entry) {
        return course.root().resolve(entry.path());
    }
}
