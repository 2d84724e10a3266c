package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.source.GapFinder;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checks that a learner is working through, in order. They are on the first that does not pass.
 *
 * @param track the optional track with which it begins, if any
 */
public record Route(@Nullable Kata track, List<Check> checks) {

    /**
     * Follows the learner: the assigned steps, after the track that holds the file saved last, if that track is begun. So a save
     * is all that it takes to go into a track, or to leave it half done.
     */
    public static Route of(Course course) {
        Route assigned = assigned(course);
        Kata savedLast = Collections.max(course.allKatas(), Comparator.comparingLong(Route::lastSaved));
        boolean isOptional = savedLast.isTrack() && Collections.disjoint(savedLast.steps(), assigned.steps());
        if (!isOptional || !new GapFinder(course).isBegun(savedLast)) {
            return assigned;
        }
        return new Route(
                savedLast,
                Stream.concat(Check.of(course, savedLast.steps()).stream(), assigned.checks().stream())
                        .toList());
    }

    /** The steps that count as progress, whatever the learner saved last. */
    public static Route assigned(Course course) {
        return new Route(null, Check.of(course, course.assignedSteps()));
    }

    /** One track and nothing else, or with no track what {@link #of(Course)} gives. */
    public static Route of(Course course, @Nullable Kata track) {
        return track == null ? of(course) : new Route(track, Check.of(course, track.steps()));
    }

    private static long lastSaved(Kata kata) {
        return TextFiles.under(kata.mainSources(), ".java").stream()
                .mapToLong(file -> file.toFile().lastModified())
                .max()
                .orElse(0);
    }

    public Check last() {
        return checks.get(checks.size() - 1);
    }

    public List<Step> steps() {
        return checks.stream().map(Check::step).filter(Objects::nonNull).toList();
    }

    /** Where to start checking after a save: at the check in hand, unless the save was in another part of the course. */
    public int resumeAt(Check inHand) {
        return countedWith(checks.get(0)).contains(inHand) ? checks.indexOf(inHand) : 0;
    }

    public boolean isOptional(Check check) {
        return check.kata().equals(track);
    }

    /** The checks that one progress bar counts together with this one: the optional track's, or the assigned ones. */
    public List<Check> countedWith(Check check) {
        return checks.stream()
                .filter(other -> isOptional(other) == isOptional(check))
                .toList();
    }
}
