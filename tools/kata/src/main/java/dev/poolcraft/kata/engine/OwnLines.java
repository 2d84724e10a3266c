package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Starters;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells the lines that a learner wrote from those that the course gave them. Safe to share. */
final class OwnLines {
    private final Course course;
    private final Starters starters;

    OwnLines(Course course) {
        this.course = course;
        this.starters = new Starters(course);
    }

    /** The trace with each event placed at one of the learner's own lines, in this step's answer if possible. */
    RaceTrace focus(RaceTrace trace, Step step) {
        Kata kata = course.kataOf(step);
        // All of a track's code is the learner's to change, which is what a trace assumes by itself.
        return kata.isTrack()
                ? trace
                : trace.withOwnLines(place -> innermost(place, List.of(step), true)
                        .or(() -> innermost(place, kata.steps(), false))
                        .orElseGet(() -> outsideTheKata(place, kata)));
    }

    /**
     * An event in a lower layer belongs to the line of the kata or of the test that called it. A worker's own thread has
     * neither, and there the highest layer tells most.
     */
    private Place outsideTheKata(Place place, Kata kata) {
        List<Frame> stack = place.stack();
        boolean startedByTest = !stack.isEmpty() && stack.get(stack.size() - 1).role() == Frame.Role.TEST;
        List<Kata> lower = new ArrayList<>(startedByTest ? List.of() : course.katasUpTo(kata));
        Collections.reverse(lower);
        return lower.stream()
                .flatMap(layer -> innermost(place, layer.steps(), false).stream())
                .findFirst()
                .or(() -> stack.stream()
                        .filter(frame -> frame.role() == Frame.Role.TEST
                                || starterOf(frame, kata).isPresent())
                        .findFirst()
                        .map(frame -> new Place(stack, stack.indexOf(frame), false)))
                .orElseGet(() -> new Place(stack, place.own(), false));
    }

    /** The innermost line in a gap of these steps, or in a helper that the learner wrote for it. */
    private Optional<Place> innermost(Place place, List<Step> steps, boolean inFocus) {
        List<Frame> stack = place.stack();
        Kata kata = course.kataOf(steps.get(0));
        return IntStream.range(0, stack.size())
                .filter(i ->
                        steps.stream().flatMap(step -> step.gaps().stream()).anyMatch(gap -> isIn(stack.get(i), gap)))
                .boxed()
                .findFirst()
                .map(gap -> {
                    int own = gap;
                    while (own > 0 && isLearnersHelper(stack.get(own - 1), kata)) {
                        own--;
                    }
                    return new Place(stack, own, inFocus);
                });
    }

    private static boolean isIn(Frame frame, GapMethod gap) {
        return frame.method().equals(gap.method()) && frame.fileName().equals(gap.fileName());
    }

    /** Whether the method is in one of the kata's files, and that file's starter does not mention it. */
    private boolean isLearnersHelper(Frame frame, Kata kata) {
        // A record's components are methods too.
        Pattern mention = Pattern.compile("\\b" + Pattern.quote(frame.method()) + "[(,)]");
        return starterOf(frame, kata)
                .filter(starter -> !mention.matcher(starter.text()).find())
                .isPresent();
    }

    private Optional<SourceFile> starterOf(Frame frame, Kata kata) {
        return starters.of(kata).files().stream()
                .filter(starter -> starter.path().equals(frame.file()))
                .findFirst();
    }
}
