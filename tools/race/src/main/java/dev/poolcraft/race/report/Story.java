package dev.poolcraft.race.report;

import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.schedule.Schedule;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Change;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in one sentence what happened in a trace. It states only what the trace shows, and guesses at no mistake. */
public final class Story {

    private final RaceTrace trace;
    private final List<Row> rows;

    private Story(RaceTrace trace) {
        this.trace = trace;
        this.rows = Rows.of(trace);
    }

    public static String of(RaceTrace trace) {
        return new Story(trace).tell();
    }

    /** The mishap or the first preemption that the failure needs, or that it needs neither. */
    public static String hint(RaceTrace trace) {
        Story story = new Story(trace);
        return story.mishap()
                .map(mishap -> "See what happens if " + mishap + ".")
                .or(() -> story.preemptions()
                        .findFirst()
                        .map(row -> "Switch to another thread when " + story.name(row.thread) + " is "
                                + story.between(row) + "."))
                .orElse("No thread need be preempted: let each run until it waits or ends. The order may matter.");
    }

    private String tell() {
        if (trace.ending().kind() == Ending.Kind.DATA_RACE) {
            return dataRace();
        }
        String cause = preemptions()
                .flatMap(row -> overtaken(row).stream())
                .findFirst()
                .or(this::mishap)
                .or(() -> preemptions().filter(this::isHalfWay).findFirst().map(this::preempted))
                .or(() -> LastWait.of(trace, rows).map(this::waits))
                .or(() -> preemptions().findFirst().map(this::preempted))
                .orElseGet(this::order);
        String given = trace.givens().isEmpty() ? "Here " : "Given: " + String.join("; ", trace.givens()) + ". Here ";
        return given + cause + interrupt() + outcome() + ".";
    }

    /** Those in the reader's own code first. */
    private Stream<Row> preemptions() {
        return rows.stream()
                .filter(row -> row.preempted && row.next != null && !row.spins())
                .sorted(Comparator.comparing(row -> !row.place.inFocus()));
    }

    /** The usual race: what a thread has just used changes while it is preempted. */
    private Optional<String> overtaken(Row stop) {
        List<Row> turn = turnEndingWith(stop);
        for (Row row : turn) {
            List<TraceEvent> latestFirst = new ArrayList<>(row.events);
            Collections.reverse(latestFirst);
            for (TraceEvent event : latestFirst) {
                Optional<String> change = isShared(event) ? changeAfter(stop, event.variable()) : Optional.empty();
                if (change.isPresent()) {
                    return Optional.of(name(stop.thread) + " " + access(event) + " at " + line(row.place)
                            + " and is preempted, and " + change.get() + " before it goes on");
                }
            }
        }
        return Optional.empty();
    }

    private boolean isShared(TraceEvent event) {
        return event.variable() >= 0 && event.kind() != Kind.REMARK && Weight.of(event) >= Weight.SHARED_READ;
    }

    /** The rows of one thread's turn, last first. */
    private List<Row> turnEndingWith(Row stop) {
        List<Row> turn = new ArrayList<>();
        for (int i = rows.indexOf(stop); i >= 0 && rows.get(i).thread == stop.thread; i--) {
            turn.add(rows.get(i));
        }
        return turn;
    }

    private List<Row> whilePreempted(Row stop) {
        return rows.stream()
                .skip(rows.indexOf(stop) + 1L)
                .takeWhile(row -> row.thread != stop.thread)
                .toList();
    }

    private Optional<String> changeAfter(Row stop, int variable) {
        return whilePreempted(stop).stream()
                .flatMap(row -> row.events.stream())
                .flatMap(event -> event.dataChanges().stream()
                        .filter(change -> change.variable() == variable)
                        .map(change -> name(event.thread()) + " changes it " + fromTo(change)))
                .findFirst();
    }

    private static String fromTo(Change change) {
        boolean brief = change.before().length() + change.after().length() < 30;
        return (brief ? "from " + change.before() + " " : "") + "to " + change.after();
    }

    /** Whether the reader's code was half way through something shared. Other preemptions may only let a rival get ready. */
    private boolean isHalfWay(Row stop) {
        return stop.place.inFocus()
                && Objects.requireNonNull(stop.next).inFocus()
                && turnEndingWith(stop).stream()
                        .takeWhile(row -> row.place.inFocus())
                        .anyMatch(row -> row.weight() >= Weight.SHARED_READ);
    }

    private String waits(LastWait wait) {
        return name(wait.waiter().thread) + " " + access(wait.read()) + " at " + line(wait.reader().place)
                + wait.writer()
                        .filter(writer -> writer.thread != wait.reader().thread)
                        .map(writer -> ", last changed by " + name(writer.thread) + " at " + line(writer.place) + ",")
                        .orElse("")
                + " and then waits at " + line(wait.waiter().place);
    }

    private String preempted(Row stop) {
        List<Integer> changed = turnEndingWith(stop).stream()
                .flatMap(row -> row.events.stream())
                .flatMap(event -> event.dataChanges().stream())
                .map(Change::variable)
                .toList();
        List<Row> meanwhile = whilePreempted(stop);
        String rival = meanwhile.stream()
                .flatMap(row -> row.events.stream())
                .filter(event -> isShared(event) && event.changes().isEmpty() && changed.contains(event.variable()))
                .findFirst()
                .map(read -> name(read.thread()) + " reads its write to " + trace.nameOf(read.variable()))
                .orElseGet(() -> meanwhile.isEmpty() ? "others run" : name(meanwhile.get(0).thread) + " runs");
        return name(stop.thread) + " is preempted " + between(stop) + ", and meanwhile " + rival;
    }

    private String between(Row stop) {
        Place next = Objects.requireNonNull(stop.next);
        return next.fromOwnLine().equals(stop.place.fromOwnLine())
                ? "in the middle of " + line(next)
                : "about to run " + line(next);
    }

    /** A time-out is odd only if the scheduler fired it while other threads could still have run. */
    private Optional<String> mishap() {
        return trace.events().stream()
                .filter(event -> switch (event.action()) {
                    case MISHAP, WAKE_SPURIOUSLY, SPIN_ON -> true;
                    case TIME_OUT ->
                        Schedule.parse(trace.schedule()).moves().stream()
                                .anyMatch(move -> move.kind() == Move.Kind.TIME_OUT);
                    default -> false;
                })
                .findFirst()
                .map(event -> name(event.thread()) + " " + event.words().replaceFirst(" -> .*", "") + " at "
                        + line(trace.placeOf(event)));
    }

    private String order() {
        String order = rows.stream()
                .filter(row -> !row.events.isEmpty() && row.thread != 0)
                .map(row -> name(row.thread))
                .distinct()
                .limit(4)
                .collect(Collectors.joining(", then "));
        return "no thread needs to be preempted" + (order.contains(", then ") ? ": the order is " + order : "");
    }

    private String interrupt() {
        return LastInterrupt.of(trace, rows)
                .map(last ->
                        "; " + trace.nameOf(last.change().variable()) + " is last " + (last.sets() ? "set" : "cleared")
                                + " by " + name(last.row().thread) + " at " + line(last.row().place))
                .orElse("");
    }

    private String outcome() {
        Ending ending = trace.ending();
        return switch (ending.kind()) {
            case DEADLOCK -> "; in the end no thread can go on" + stuck();
            case ENDLESS -> "; the threads have not finished when the test reaches its limit" + looping();
            case THROWN -> "; then " + line(trace.places().get(ending.place())) + " throws an exception";
            default ->
                trace.events().stream()
                        .filter(event -> event.action() == Action.DIE)
                        .map(event -> "; " + name(event.thread()) + " " + event.words())
                        .findFirst()
                        .orElse("");
        };
    }

    private String looping() {
        return rows.stream()
                .reduce((earlier, later) -> later)
                .map(last -> ", and " + name(last.thread) + " is still going round a loop at " + line(last.place))
                .orElse("");
    }

    private String stuck() {
        String waits = rows.stream()
                .filter(row -> row.stuck)
                .limit(2)
                .map(row -> name(row.thread) + " waits " + trace.waitOf(Objects.requireNonNull(row.blocked)))
                .collect(Collectors.joining(" and "));
        return waits.isEmpty() ? "" : ", as " + waits;
    }

    private String dataRace() {
        String accesses = trace.events().stream()
                .filter(event -> event.kind() == Kind.RACING_ACCESS)
                .map(event -> name(event.thread()) + " " + access(event) + " at " + line(trace.placeOf(event)))
                .collect(Collectors.joining(" and "));
        return trace.ending().seen() + ": " + accesses + ", and no lock, volatile or atomic orders the two, so on real"
                + " hardware one thread may not see the other's write.";
    }

    /** Such as "reads count". */
    private String access(TraceEvent event) {
        boolean writes = event.action() == Action.WRITE || !event.changes().isEmpty();
        return event.variable() < 0 ? event.words() : (writes ? "writes " : "reads ") + trace.nameOf(event.variable());
    }

    private String name(int thread) {
        return '"' + trace.threads().get(thread) + '"';
    }

    private String line(Place place) {
        return place.ownLine()
                .map(line -> trace.isInTestLibrary(line) ? "a step of the test" : line.toString())
                .orElse("the JDK's code");
    }
}
