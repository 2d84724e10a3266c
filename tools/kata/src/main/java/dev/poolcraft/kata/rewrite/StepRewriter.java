package dev.poolcraft.kata.rewrite;

import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.source.ReferenceFile;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Starters;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Rewrites one step's gaps in the learner's version of one file. It works on text in memory and writes nothing. A
 * track's step owns its files, fields included, so there it replaces the whole file.
 */
public final class StepRewriter {
    private final Step step;
    private final SourceFile starter;

    /** A student edition has none, which rules out only {@link #solve}. */
    private final Optional<ReferenceFile> finished;

    /** @param starter one of the files that hold the step's gaps, as it was handed out */
    public StepRewriter(Starters starters, Step step, SourceFile starter) {
        this.step = step;
        this.starter = starter;
        this.finished = starters.reference().flatMap(reference -> reference.versionOf(starter));
    }

    /** The learner's file with the reference's answer to the step. */
    public SourceFile solve(SourceFile learner) {
        if (starter.kata().isTrack()) {
            return starter.withText(finished.orElseThrow().solved().text());
        }
        // The other steps are left open, so that restoring a method of theirs gives no answer away.
        List<Step> others = new ArrayList<>(starter.kata().steps());
        others.remove(step);
        JavaFile answer =
                starter.withText(finished.orElseThrow().withOpen(others)).parse();
        return rewrite(learner, target -> NameClashes.renameHelpers(answer, starter.parse(), target));
    }

    /** The learner's file with the step's gaps as they were handed out. */
    public SourceFile reset(SourceFile learner) {
        return starter.kata().isTrack() ? starter : rewrite(learner, target -> starter.parse());
    }

    /** The learner's file with the step's gaps as they were in an earlier version. Any that it lacks are reset. */
    public SourceFile restore(SourceFile learner, SourceFile earlier) {
        if (starter.kata().isTrack()) {
            return earlier;
        }
        JavaFile origin = earlier.parse();
        boolean complete = gaps().stream().allMatch(gap -> origin.versionOf(gap).isPresent());
        return rewrite(complete ? learner : reset(learner), target -> origin);
    }

    /** @param originFor takes the learner's file, and gives the version of it from which to copy the gaps */
    private SourceFile rewrite(SourceFile learner, UnaryOperator<JavaFile> originFor) {
        JavaFile before = learner.parse();
        if (before.members().isEmpty()) {
            // All of its code is gone or commented out. The comments may be work, so the starter goes in below them.
            return rewrite(learner.withText(withStarterBelow(before)), originFor);
        }
        JavaFile origin = NameClashes.qualifyImports(originFor.apply(before), before);
        List<Member> gaps =
                gaps().stream().flatMap(gap -> origin.versionOf(gap).stream()).toList();
        JavaFile after = MemberCopier.copy(gaps, origin, before);
        UnusedHelpers unusedHelpers = finished.map(file -> new UnusedHelpers(file.helpers(), Imports.of(file.solved())))
                .orElseGet(() -> new UnusedHelpers(List.of(), List.of()));
        return learner.withText(unusedHelpers.clear(before, after).text());
    }

    private String withStarterBelow(JavaFile emptied) {
        JavaFile given = starter.parse();
        boolean hasPackage = emptied.unit().getPackageDeclaration().isPresent();
        int start = hasPackage
                ? given.span(given.unit().getPackageDeclaration().orElseThrow()).end()
                : 0;
        String separator = emptied.text().isEmpty() || emptied.text().endsWith("\n") ? "" : "\n";
        return emptied.text() + emptied.withOwnLineEnds(separator + given.text().substring(start));
    }

    /** The starter says which overload each gap is, whatever overloads the learner has added. */
    private List<Member> gaps() {
        JavaFile given = starter.parse();
        return step.gaps().stream().flatMap(gap -> given.matching(gap).stream()).toList();
    }
}
