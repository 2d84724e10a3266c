package dev.poolcraft.race.trace;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * All that happened in one schedule of a race test, from the end of its set-up. Its parts refer to threads, places,
 * variables and excerpts by their index in the lists here.
 *
 * @param test the name of the test's method
 * @param schedule what to give {@code race.replay} to run this order again
 * @param opening the schedule that takes the same variant of the scenario, and preempts nothing
 * @param givens what the scenario has said about that variant
 * @param setUp lines under test that the set-up went through
 * @param start the threads that exist before the first event
 */
public record RaceTrace(
        String test,
        String schedule,
        String opening,
        List<String> givens,
        List<String> threads,
        List<Variable> variables,
        List<Frame> setUp,
        List<ThreadStatus> start,
        List<TraceEvent> events,
        Ending ending,
        List<Place> places,
        List<Excerpt> excerpts) {

    /** A field, array element, atomic, collection or lock that some thread used, and what it held at first. */
    public record Variable(String name, boolean lock, String initial) {}

    public Place placeOf(TraceEvent event) {
        return places.get(event.place());
    }

    public String nameOf(int variable) {
        return variables.get(variable).name();
    }

    /** What a blocked thread waits for, such as "for mainLock" or "in notEmpty.await". */
    public String waitOf(ThreadStatus blocked) {
        if (blocked.awaits() >= 0) {
            return "for " + nameOf(blocked.awaits());
        }
        return blocked.waitsIn().isEmpty() ? "for the others" : "in " + blocked.waitsIn();
    }

    /** The frame's line as it stands in the file, or an empty string if the source was not found. */
    public String text(Frame frame) {
        return frame.hasSource() ? excerpts.get(frame.excerpt()).line(frame.line()) : "";
    }

    /**
     * Whether the line is in a library that the test uses, so that its file and number would mean nothing to the reader.
     * If no source of the test was found either, they are all that there is to show.
     */
    public boolean isInTestLibrary(Frame frame) {
        return frame.role() == Frame.Role.TEST
                && !frame.hasSource()
                && frames().anyMatch(other -> other.role() == Frame.Role.TEST && other.hasSource());
    }

    /** Every line that the run went through, with the lines that called them. */
    public Stream<Frame> frames() {
        return places.stream().flatMap(place -> place.stack().stream()).distinct();
    }

    /**
     * The same run, with another choice of each place's own line. A helper's lines that did nothing shared are left out.
     */
    public RaceTrace withOwnLines(UnaryOperator<Place> choose) {
        List<Place> chosen = places.stream().map(choose).toList();
        List<TraceEvent> kept = events.stream()
                .filter(event -> event.kind() != TraceEvent.Kind.LINE
                        || chosen.get(event.place()).own() == 0)
                .toList();
        List<Frame> ownSetUp = setUp.stream()
                .filter(line -> choose.apply(new Place(List.of(line), 0, true)).inFocus())
                .toList();
        return with(ownSetUp, kept, chosen, excerpts).quotingOnly(line -> true);
    }

    /** The same run, with the source of only those methods that hold such a line. Other lines keep their numbers. */
    public RaceTrace quotingOnly(Predicate<Frame> mayQuote) {
        List<Integer> quoted = Stream.concat(frames(), setUp.stream())
                .filter(mayQuote)
                .map(Frame::excerpt)
                .filter(index -> index >= 0)
                .distinct()
                .toList();
        UnaryOperator<List<Frame>> renumber = lines -> lines.stream()
                .map(old -> new Frame(old.file(), old.line(), old.method(), old.role(), quoted.indexOf(old.excerpt())))
                .toList();
        return with(
                renumber.apply(setUp),
                events,
                places.stream()
                        .map(place -> new Place(renumber.apply(place.stack()), place.own(), place.inFocus()))
                        .toList(),
                quoted.stream().map(excerpts::get).toList());
    }

    private RaceTrace with(List<Frame> setUp, List<TraceEvent> events, List<Place> places, List<Excerpt> excerpts) {
        return new RaceTrace(
                test, schedule, opening, givens, threads, variables, setUp, start, events, ending, places, excerpts);
    }
}
