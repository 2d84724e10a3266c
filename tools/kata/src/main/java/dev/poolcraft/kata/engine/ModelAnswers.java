package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import java.util.List;
import java.util.Optional;

/**
 * Decides whose model answers, and whose guards from the catalogue, a learner may see. A full copy of the course shows
 * all of them, an edition exported with its answers shows those of steps that pass, and any other edition holds none.
 */
public record ModelAnswers(Course course, Progress progress) {
    /**
     * The course from which to load the reference and the catalogue, if it holds them at all. Show of them only what
     * {@link #shownAmong} allows.
     */
    public static Optional<Course> source(Course course) {
        Edition edition = course.edition();
        if (edition == null || !edition.hasAnswers()) {
            return Optional.of(course).filter(Course::hasReference);
        }
        return Optional.of(new Course(
                course.root(), course.katas(), course.tracks(), course.root().resolve(Edition.ANSWERS), edition));
    }

    /** Those of the steps whose answers may be shown now. It runs the tests of begun steps that are not known to pass. */
    public List<Step> shownAmong(List<Step> steps) {
        if (course.hasReference()) {
            return steps;
        }
        if (source(course).isEmpty()) {
            return List.of();
        }
        GapFinder finder = new GapFinder(course);
        List<Step> begun =
                steps.stream().filter(step -> !finder.isUntouched(step)).toList();

        List<Step> failing = progress.failing(
                Sources.ofLearner(course),
                // A step that was handed out filled in has nothing to give away.
                begun.stream().filter(step -> !course.isFilledIn(step)).toList());
        return begun.stream().filter(step -> !failing.contains(step)).toList();
    }

    /**
     * The {@link #source}, for showing the answers to these steps.
     *
     * @throws UserError if one of them may not be shown
     */
    public Course sourceFor(List<Step> steps) {
        Course source = source(course).orElse(course);
        source.requireReference();
        List<Step> shown = shownAmong(steps);
        for (Step step : steps) {
            if (!shown.contains(step)) {
                throw new UserError("This shows the answer to step " + step.id()
                        + ", so it waits until your own passes. For a nudge: ./kata hint " + step.id());
            }
        }
        return source;
    }
}
