package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.source.StepRewriter;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Drafts what {@code solve}, {@code reset} and {@code dev generate} do to the katas' files. */
final class Rewrites {
    private final Course course;
    private final StepRewriter rewriter;
    private final Draft draft;

    Rewrites(Course course) {
        this.course = course;
        this.rewriter = new StepRewriter(course);
        this.draft = new Draft(course);
    }

    Draft solve(List<Step> steps) {
        course.requireReference();
        return rewrite(steps, (step, starter) -> rewriter.solve(step, draft.versionOf(starter)));
    }

    Draft reset(List<Step> steps) {
        return rewrite(steps, (step, starter) -> rewriter.reset(step, draft.versionOf(starter)));
    }

    /** The way out of a file that is past repair, which is never read. */
    Draft resetWholeFiles(List<Step> steps) {
        return rewrite(steps, (step, starter) -> starter);
    }

    private Draft rewrite(List<Step> steps, BiFunction<Step, SourceFile, SourceFile> newVersion) {
        for (Step step : steps) {
            Sources starters = rewriter.starters(course.kataOf(step));
            boolean changed = false;
            for (SourceFile starter : starters.files()) {
                if (draft.content(starter.location()).isEmpty()) {
                    changed |= draft.put(starter);
                }
            }
            for (SourceFile starter : starters.holding(step)) {
                try {
                    changed |= draft.put(newVersion.apply(step, starter));
                } catch (UserError e) {
                    throw new UserError(
                            e.getMessage() + "\nNothing was changed. Put that right, or start the file again with"
                                    + " './kata reset " + step.id() + " --whole-files', which backs it up first.",
                            e);
                }
            }
            if (changed) {
                draft.noteChanged(step);
            }
        }
        return draft;
    }

    /** Makes the katas' main sources exactly the starters. */
    Draft generate(List<Kata> katas) {
        course.requireReference();
        Sources existing = Sources.ofLearner(course);
        for (Kata kata : katas) {
            Sources starters = rewriter.starters(kata);
            starters.files().forEach(draft::put);
            existing.of(kata).stream()
                    .filter(file -> starters.versionOf(file).isEmpty())
                    .forEach(stale -> draft.put(stale.location(), Optional.empty()));
        }
        return draft;
    }
}
