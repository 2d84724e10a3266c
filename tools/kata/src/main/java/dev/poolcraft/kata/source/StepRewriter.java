package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites one step's gaps in the learner's version of one file. It works on text in memory and writes nothing. A
 * track's step owns its files, fields included, so there it replaces the whole file.
 */
public final class StepRewriter {
    private final Step step;
    private final SourceFile starter;
    private final @Nullable Reference reference;

    /**
     * @param starter the file as it was handed out
     * @param reference null in a student edition, where only {@link #solve} is impossible
     */
    StepRewriter(Step step, SourceFile starter, @Nullable Reference reference) {
        this.step = step;
        this.starter = starter;
        this.reference = reference;
    }

    /** The learner's file with the reference's answer to the step. */
    public SourceFile solve(SourceFile learner) {
        if (starter.kata().isTrack()) {
            return Objects.requireNonNull(reference).solved().versionOf(starter).orElseThrow();
        }
        // The other steps are left open, so that restoring a method of theirs gives no answer away.
        List<Step> others = new ArrayList<>(starter.kata().steps());
        others.remove(step);
        JavaFile answer =
                starter.withText(finished().orElseThrow().withOpen(others)).parse();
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
        UnusedHelpers unusedHelpers = finished()
                .map(file -> new UnusedHelpers(file.helpers(), Imports.of(file.solved())))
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

    private Optional<ReferenceFile> finished() {
        return Optional.ofNullable(reference)
                .flatMap(layers -> layers.solved().versionOf(starter).map(layers::parse));
    }
}
