package dev.poolcraft.kata.player;

import dev.poolcraft.kata.html.JavaCode;
import dev.poolcraft.race.report.Story;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trace, worked out so far that the player's script has only to paint it.
 *
 * @param moments the one before the first event, and one after each
 * @param story what happened, in a sentence; empty if no promise broke
 * @param testOnlyWatches whether the test's own thread takes no part in the race, so that its column may be narrow
 */
record Playback(
        String schedule,
        List<String> threads,
        List<RaceTrace.Variable> variables,
        List<Code> excerpts,
        List<Spot> spots,
        List<Moment> moments,
        Ending ending,
        String story,
        boolean testOnlyWatches) {

    /** A method's source, as a line of HTML for each of its lines. */
    record Code(int firstLine, List<String> lines) {}

    /**
     * A line that the player marks: the own line of the trace's place with the same index. With no file, it marks none.
     *
     * @param inside the line of the helper that it has called, if the thread is in one
     */
    record Spot(
            String method,
            String file,
            int line,
            int excerpt,
            boolean inTest,
            @Nullable Spot inside) {}

    static Playback of(RaceTrace trace) {
        return new Playback(
                trace.schedule(),
                trace.threads(),
                trace.variables(),
                trace.excerpts().stream()
                        .map(excerpt ->
                                new Code(excerpt.firstLine(), JavaCode.lines(String.join("\n", excerpt.lines()))))
                        .toList(),
                trace.places().stream().map(place -> spot(trace, place)).toList(),
                new Moments(trace).all(),
                trace.ending(),
                trace.ending().kind() == Ending.Kind.PASSED ? "" : Story.of(trace),
                trace.threads().size() > 2 && !testTakesPart(trace));
    }

    /** What the test does after the other threads' last step only checks the outcome. */
    private static boolean testTakesPart(RaceTrace trace) {
        boolean ranCode = false;
        for (TraceEvent event : trace.events()) {
            if (event.thread() != 0 && ranCode) {
                return true;
            }
            ranCode |= event.thread() == 0 && trace.placeOf(event).inFocus();
        }
        return false;
    }

    private static Spot spot(RaceTrace trace, Place place) {
        Frame own = place.ownLine().orElse(null);
        if (own == null || trace.isInTestLibrary(own)) {
            return new Spot("", "", 0, -1, own != null, null);
        }
        Frame innermost = place.stack().get(0);
        return spot(own, place.own() == 0 || trace.isInTestLibrary(innermost) ? null : spot(innermost, null));
    }

    private static Spot spot(Frame frame, @Nullable Spot inside) {
        return new Spot(
                frame.method(),
                frame.fileName(),
                frame.line(),
                frame.excerpt(),
                frame.role() == Frame.Role.TEST,
                inside);
    }
}
