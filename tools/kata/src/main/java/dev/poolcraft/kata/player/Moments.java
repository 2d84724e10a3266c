package dev.poolcraft.kata.player;

import dev.poolcraft.kata.player.Moment.Column;
import dev.poolcraft.kata.player.Moment.Move;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.ThreadStatus;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Walks through a trace once, and notes at each point what every thread is doing and could do. */
final class Moments {
    private final RaceTrace trace;
    private final List<TraceEvent> events;
    private final Map<Integer, ThreadStatus> statuses = new HashMap<>();
    private final Set<Integer> preempted = new HashSet<>();

    /** For each thread, the index of its next event that has a line to show. */
    private final int[] upcoming;

    Moments(RaceTrace trace) {
        this.trace = trace;
        this.events = trace.events();
        this.upcoming = new int[trace.threads().size()];
    }

    List<Moment> all() {
        trace.start().forEach(status -> statuses.put(status.thread(), status));
        List<Moment> moments = new ArrayList<>();
        moments.add(new Moment(-1, -1, "", "", false, -1, List.of(), columns(0, -1), decision(0), moves(0)));
        for (int done = 1; done <= events.size(); done++) {
            TraceEvent event = events.get(done - 1);
            if (done > 1) {
                noteSwitch(events.get(done - 2).thread(), event.thread());
            }
            event.statuses().forEach(status -> statuses.put(status.thread(), status));
            moments.add(new Moment(
                    event.thread(),
                    event.place(),
                    words(event),
                    note(event),
                    !onlyLooks(event),
                    event.variable(),
                    event.changes(),
                    columns(done, event.thread()),
                    decision(done),
                    moves(done)));
        }
        return moments;
    }

    private void noteSwitch(int from, int to) {
        if (statuses.containsKey(from) && statuses.get(from).state() == ThreadStatus.State.READY) {
            preempted.add(from);
        }
        preempted.remove(to);
    }

    private static boolean onlyLooks(TraceEvent event) {
        return event.kind() == Kind.READ
                || (event.kind() == Kind.CALL && event.changes().isEmpty());
    }

    private static String words(TraceEvent event) {
        return switch (event.action()) {
            case RUN_LINE -> "runs a line that uses nothing shared";
            case GET_ANSWER -> "gets " + event.words();
            case ENTER_MONITOR -> "enters " + event.words();
            default -> (event.kind() == Kind.CALL ? "calls " : "") + event.words();
        };
    }

    private String note(TraceEvent event) {
        if (event.kind() == Kind.TURN) {
            return "";
        }
        ThreadStatus status = statuses.get(event.thread());
        if (status != null && !status.waitsIn().isEmpty()) {
            return "waits " + trace.waitOf(status);
        }
        if (event.action() == Action.READ && event.changes().isEmpty()) {
            return event.words().replaceFirst("^reads (.*) -> ", "$1 is ");
        }
        return event.changes().isEmpty() || event.kind() == Kind.REMARK
                ? event.words()
                : event.changes().stream()
                        .map(change -> trace.nameOf(change.variable()) + " is now " + change.after())
                        .collect(Collectors.joining(", "));
    }

    private List<Column> columns(int done, int actor) {
        return IntStream.range(0, upcoming.length)
                .mapToObj(thread -> column(thread, nextSpot(thread, done), thread == actor))
                .toList();
    }

    private Column column(int thread, int next, boolean running) {
        ThreadStatus status = statuses.get(thread);
        if (status == null) {
            return new Column("new", "not started", next, List.of());
        }
        List<String> holds = status.holds().stream().map(trace::nameOf).toList();
        String ready = running ? "running" : preempted.contains(thread) ? "preempted" : "ready";
        return switch (status.state()) {
            case READY -> new Column(ready, ready, next, holds);
            case BLOCKED -> new Column("blocked", "waits " + trace.waitOf(status), next, holds);
            case ENDED -> new Column("ended", "ended", -1, holds);
        };
    }

    private int nextSpot(int thread, int done) {
        int next = Math.max(upcoming[thread], done);
        while (next < events.size()
                && (events.get(next).thread() != thread
                        || trace.placeOf(events.get(next)).stack().isEmpty())) {
            next++;
        }
        upcoming[thread] = next;
        return next < events.size()
                ? events.get(next).place()
                : trace.ending().lastPlaces().get(thread);
    }

    /** Lines that use nothing shared cannot be seen by other threads, so a switch before them equals one after them. */
    private int decision(int done) {
        int decision = done;
        while (decision < events.size() && isLocal(events.get(decision))) {
            decision++;
        }
        return decision;
    }

    private List<Move> moves(int done) {
        int decision = decision(done);
        List<Move> moves = new ArrayList<>();
        if (decision > done) {
            moves.add(new Move(events.get(done).thread(), "run", "", decision - 1));
        }
        if (decision < events.size()) {
            TraceEvent taken = events.get(decision);
            moves.add(new Move(taken.thread(), actionOf(taken), "", decision));
            for (TraceEvent.Choice choice : taken.choices()) {
                moves.add(new Move(choice.thread(), choice.action(), choice.schedule(), decision));
            }
        }
        Set<String> buttons = new HashSet<>();
        return moves.stream()
                .filter(move -> buttons.add(move.thread() + move.action()))
                .toList();
    }

    private static boolean isLocal(TraceEvent event) {
        return switch (event.kind()) {
            case LINE, CALLBACK, CAUGHT, PRINTED -> true;
            case TURN -> event.action() == Action.END;
            default -> false;
        };
    }

    private static String actionOf(TraceEvent taken) {
        return switch (taken.action()) {
            case TIME_OUT -> "time out";
            case WAKE_SPURIOUSLY -> "wake spuriously";
            default -> "run";
        };
    }
}
