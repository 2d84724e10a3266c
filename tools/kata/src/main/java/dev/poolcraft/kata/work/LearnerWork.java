package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.rewrite.StepRewriter;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.source.Starters;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Solves and resets steps in the katas' files. A result is empty if there was nothing to change. */
public final class LearnerWork {

    private final Course course;
    private final Starters starters;

    public LearnerWork(Course course) {
        this.course = course;
        this.starters = new Starters(course);
    }

    public Optional<Change> solve(List<Step> steps) {
        return solved(steps).commit("solve " + course.describe(steps));
    }

    public Optional<Change> reset(List<Step> steps) {
        return rewrite(steps, StepRewriter::reset).commit("reset " + course.describe(steps));
    }

    /**
     * Replaces the files that hold the steps' gaps with their starters. It parses none of them, which makes it the way
     * out of a file that is past repair.
     */
    public Optional<Change> resetWholeFiles(List<Step> steps) {
        FileTransaction transaction = new FileTransaction(course);
        GapFinder finder = new GapFinder(course);
        for (Step step : steps) {
            restoreDeletedFiles(step, transaction);
            for (SourceFile starter : starters.holding(step)) {
                if (transaction.put(starter)) {
                    transaction.noteChanged(step);
                    // The file's other answers go with it, and an undo must bring those back too.
                    course.kataOf(step).steps().stream()
                            .filter(other -> starters.holding(other).contains(starter))
                            .filter(other -> !finder.looksUntouched(other))
                            .forEach(transaction::noteChanged);
                }
            }
        }
        return transaction.commit("reset " + course.describe(steps) + " --whole-files");
    }

    /** What solving the steps would change, as a unified diff. */
    public List<String> diff(List<Step> steps) {
        FileTransaction solved = solved(steps);
        FileTransaction unchanged = new FileTransaction(course);
        List<SourceFile> files = course.katasOf(steps).stream()
                .flatMap(kata -> starters.of(kata).files().stream())
                .toList();
        return new Sources(files.stream().map(unchanged::versionOf).toList())
                .diffTo(new Sources(files.stream().map(solved::versionOf).toList()));
    }

    /** Makes the katas' main sources exactly the starters. */
    public static Optional<Change> generateStarters(Course course, List<Kata> katas) {
        Reference reference = Reference.load(course);
        Sources existing = Sources.ofLearner(course);
        FileTransaction transaction = new FileTransaction(course);
        for (Kata kata : katas) {
            Sources fresh = reference.starters(kata);
            fresh.files().forEach(transaction::put);
            existing.of(kata).stream()
                    .filter(file -> fresh.versionOf(file).isEmpty())
                    .forEach(stale -> transaction.put(stale.location(), Optional.empty()));
        }
        return transaction.commit("dev generate");
    }

    private FileTransaction solved(List<Step> steps) {
        course.requireReference();
        return rewrite(steps, StepRewriter::solve);
    }

    private FileTransaction rewrite(List<Step> steps, BiFunction<StepRewriter, SourceFile, SourceFile> rewrite) {
        FileTransaction transaction = new FileTransaction(course);
        for (Step step : steps) {
            restoreDeletedFiles(step, transaction);
            for (SourceFile starter : starters.holding(step)) {
                try {
                    if (transaction.put(
                            rewrite.apply(new StepRewriter(starters, step, starter), transaction.versionOf(starter)))) {
                        transaction.noteChanged(step);
                    }
                } catch (UserError e) {
                    throw new UserError(
                            e.getMessage() + "\nNothing was changed. Put that right, or start the file again with"
                                    + " './kata reset " + step.id() + " --whole-files', which backs it up first.",
                            e);
                }
            }
        }
        return transaction;
    }

    private void restoreDeletedFiles(Step step, FileTransaction transaction) {
        for (SourceFile starter : starters.of(course.kataOf(step)).files()) {
            if (transaction.content(starter.location()).isEmpty()) {
                transaction.put(starter);
                transaction.noteChanged(step);
            }
        }
    }
}
