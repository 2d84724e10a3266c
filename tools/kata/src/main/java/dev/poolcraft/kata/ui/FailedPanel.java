package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.advice.Advice;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Place;
import dev.poolcraft.race.report.Story;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * A failure and its {@link Advice} as a page shows them, with a link for each line that they name.
 *
 * @param open whether it fails only because a step is not written yet
 * @param earlier the learner's answers to earlier steps that the failure ran through
 */
record FailedPanel(
        Check check,
        Failure failure,
        boolean open,
        @Nullable Race race,
        List<Link> links,
        List<Mistake> mistakes,
        List<Link> earlier,
        List<String> notices) {

    /** @param breakItFirst whether this is a track's code as it was handed out, whose race is the learner's to find */
    record Race(String story, Ending ending, boolean breakItFirst) {}

    record Mistake(Link link, String explanation, String passage) {}

    record Link(String label, String folder, String name, String address) {
        /** Line 0 stands for the whole file. */
        static Link to(String label, String file, int line) {
            return new Link(
                    label,
                    FilenameUtils.getPath(file),
                    FilenameUtils.getName(file) + (line == 0 ? "" : ":" + line),
                    FilePages.address(file + "#line-" + line));
        }

        static Link to(String label, Place place) {
            return to(label, place.file(), place.line());
        }
    }

    static FailedPanel of(Course course, Sources sources, Check check, Failure failure) {
        boolean open = failure.kind() == Failure.Kind.OPEN_GAP;
        Advice advice = Advice.of(course, sources, check, failure);
        Stream<Link> places = failure.placesToShow().stream()
                .filter(place -> !open)
                .map(place -> Link.to(place.inTest() ? "The test:" : "At", place));
        Stream<Link> targets = advice.targets().stream()
                .map(target -> Link.to(
                        target.verb() + (target.line() == 0 ? "" : " " + target.method() + "() in"),
                        target.file(),
                        target.line()));
        return new FailedPanel(
                check,
                failure,
                open,
                race(course, check, failure.trace()),
                Stream.concat(places, targets).toList(),
                advice.diagnosis().mistakes().stream()
                        .map(mistake -> new Mistake(
                                Link.to("Look at", mistake.place()),
                                mistake.explanation(),
                                FilePages.address(mistake.passage())))
                        .toList(),
                advice.diagnosis().earlierAnswers().stream()
                        .map(answer -> Link.to(
                                answer.method() + " (step " + answer.step().id() + "):", answer.place()))
                        .toList(),
                advice.notices());
    }

    private static @Nullable Race race(Course course, Check check, @Nullable RaceTrace trace) {
        Step step = check.step();
        if (trace == null || step == null) {
            return null;
        }
        return new Race(
                Story.of(trace), trace.ending(), check.kata().isTrack() && new GapFinder(course).isUntouched(step));
    }

    String heading() {
        if (open) {
            return "Your turn";
        }
        if (failure.isCompileError()) {
            return "This does not compile";
        }
        return failure.trace() == null ? "A test fails" : "A race test fails";
    }

    /** The compiler's message starts with the same words as the heading. */
    String message() {
        return Strings.CS.removeStart(failure.message(), heading() + ": ");
    }
}
