package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import dev.poolcraft.kata.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Finds gaps in the learner's files. It reads each file only once, so it misses later saves. For one thread. */
public final class GapFinder {
    private final Course course;
    private final Map<Kata, Sources> read = new HashMap<>();
    private final Map<SourceFile, JavaFile> parsed = new HashMap<>();
    private final Starters starters;

    public GapFinder(Course course) {
        this.course = course;
        this.starters = new Starters(course);
    }

    /** Throws what {@link #gapsOf} would, for the first of the steps that has a gap missing. */
    public void requireGaps(List<Step> steps) {
        steps.forEach(this::gapsOf);
    }

    /**
     * Whether the step is as it was handed out, so that its tests need not be run: every gap still throws the starter's
     * error or, in a track, the broken code is unchanged.
     */
    public boolean isUntouched(Step step) {
        Kata kata = course.kataOf(step);
        if (kata.isTrack()) {
            return starters.holding(step).stream()
                    .allMatch(starter -> sourcesOf(kata)
                            .versionOf(starter)
                            .filter(starter::hasSameCodeAs)
                            .isPresent());
        }
        try {
            return gapsOf(step).stream().allMatch(GapLocation::open);
        } catch (UserError goneOrUnparsable) {
            return false;
        }
    }

    /** Whether the learner has begun any step of the kata or track. */
    public boolean isBegun(Kata kata) {
        return !kata.steps().stream().allMatch(this::isUntouched);
    }

    /** Like {@link #isUntouched}, but it goes by the text alone, and so can answer for a file that does not parse. */
    public boolean looksUntouched(Step step) {
        Kata kata = course.kataOf(step);
        if (kata.isTrack()) {
            return isUntouched(step);
        }
        int markers = sourcesOf(kata).files().stream()
                .mapToInt(file -> StringUtils.countMatches(file.text(), ReferenceFile.marker(step)))
                .sum();
        return markers >= step.gaps().size();
    }

    private Sources sourcesOf(Kata kata) {
        return read.computeIfAbsent(kata, key -> Sources.ofLearner(kata));
    }

    /** Finds the step's gaps. A file or method that is gone, or a file that does not parse, is a {@link UserError}. */
    public List<GapLocation> gapsOf(Step step) {
        Kata kata = course.kataOf(step);
        Sources sources = sourcesOf(kata);
        String advice =
                " If you renamed it, rename it back: the tests call it by that name. If you deleted it, './kata reset "
                        + step.id() + "' restores it.";
        List<GapLocation> locations = new ArrayList<>();
        for (GapMethod gap : step.gaps()) {
            SourceFile source = sources.declaring(gap.type(), kata)
                    .orElseThrow(() -> new UserError("Step " + step.id() + " is written in " + gap.fileName()
                            + ", which is missing from " + course.relative(kata.mainSources()) + "." + advice));
            JavaFile file = parsed.computeIfAbsent(source, SourceFile::parse);
            List<Member> overloads = file.matching(gap);
            if (overloads.isEmpty()) {
                throw new UserError("Step " + step.id() + " is written in " + gap + ", which is missing from "
                        + file.name() + "." + advice);
            }
            Member method = overloads.stream()
                    .filter(member -> isOpen(member, step))
                    .findFirst()
                    .orElse(overloads.get(0));
            locations.add(new GapLocation(gap, source.location(), method.line(), isOpen(method, step)));
        }
        return locations;
    }

    private static boolean isOpen(Member method, Step step) {
        return !Tokens.of(method.text())
                .occurrencesOf(Tokens.of(ReferenceFile.marker(step)))
                .isEmpty();
    }
}
