package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Gap;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a gap is in the learner's files.
 *
 * @param open whether it still throws the starter's error
 */
public record GapLocation(Gap gap, Path file, int line, boolean open) {

    /** Finds the step's gaps. A file or method that is gone, or a file that does not parse, is a {@link UserError}. */
    public static List<GapLocation> of(Course course, Step step) {
        Kata kata = course.kataOf(step);
        Sources sources = new Sources(Sources.read(kata, kata.mainSources(), kata.mainSources()));
        String advice =
                " If you renamed it, rename it back: the tests call it by that name. If you deleted it, './kata reset "
                        + step.id() + "' restores it.";
        Map<SourceFile, JavaFile> parsed = new HashMap<>();
        List<GapLocation> locations = new ArrayList<>();
        for (Gap gap : step.gaps()) {
            SourceFile source = sources.declaring(gap.type(), kata)
                    .orElseThrow(
                            () -> new UserError("Step " + step.id() + " is written in " + Sources.fileNameOf(gap.type())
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
