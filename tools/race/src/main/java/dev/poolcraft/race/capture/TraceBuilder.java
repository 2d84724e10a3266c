package dev.poolcraft.race.capture;

import dev.poolcraft.race.run.Event;
import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Memory;
import dev.poolcraft.race.run.Probe;
import dev.poolcraft.race.run.Program;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.schedule.Schedule;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import dev.poolcraft.race.trace.ThreadStatus;
import dev.poolcraft.race.trace.TraceEvent;
import dev.poolcraft.race.trace.TraceEvent.Change;
import dev.poolcraft.race.trace.TraceEvent.Choice;
import dev.poolcraft.race.trace.TraceEvent.Effect;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a traced run, once it is over, into plain data. */
public final class TraceBuilder {

    /** Addresses and lambda numbers would make the same failure read differently each time. */
    private static final Pattern VARIES = Pattern.compile("racecopy\\.|(\\$\\d+)?/0x\\p{XDigit}+|@\\p{XDigit}+\\b");

    private static final int MOST_SEEN = 4;

    private final Run run;
    private final Schedule schedule;
    private final Places places;
    private final Memory.@Nullable DataRace race;
    private final List<String> values = new ArrayList<>();
    private final Map<StackTraceElement, Integer> callbacks = new HashMap<>();
    private final Set<Integer> shared;
    private List<ThreadStatus> statuses;

    private TraceBuilder(Run run, Schedule schedule, Class<?> testClass) {
        this.run = run;
        this.schedule = schedule;
        this.places = new Places(run.program, testClass);
        this.race = run.halt() == null ? run.memory.firstRace() : null;
        this.shared = Variables.shared(run);
        this.statuses = run.trace.start().threads();
        run.trace.state.variables().forEach(variable -> values.add(variable.initial()));
    }

    public static RaceTrace build(Run run, Schedule schedule, Class<?> testClass, String test) {
        return new TraceBuilder(run, schedule, testClass).build(test);
    }

    /** Says that there is no verdict, and why. */
    public static String unmodelled(Halt halt, Program program, Class<?> testClass) {
        String line = new Places(program, testClass)
                .place(program.rewrittenFrames(Objects.requireNonNull(halt.cause())))
                .ownLine()
                .map(frame -> " at " + frame)
                .orElse("");
        return "The race explorer cannot model " + halt.words() + line
                + ", so it cannot tell whether this code is right. docs/races.md lists what it can model."
                + " If a library does this, name that library in the setting race.exclude.";
    }

    private RaceTrace build(String test) {
        List<TraceEvent> events = run.trace.events().stream()
                .map(this::event)
                .filter(event -> !isLineOfALibrary(event))
                .toList();
        Ending ending = ending();
        List<RaceTrace.Variable> variables = Variables.named(run, places);
        List<Frame> setUp = places.tested(run.trace.setUp());
        return new RaceTrace(
                test,
                schedule.toString(),
                new Schedule(schedule.moves().stream()
                                .takeWhile(move -> move.kind() == Move.Kind.CHOOSE)
                                .toList())
                        .toString(),
                List.copyOf(run.givens),
                run.fibers().stream().map(fiber -> fiber.name).toList(),
                variables,
                setUp,
                run.trace.start().threads(),
                events,
                ending,
                List.copyOf(places.places),
                List.copyOf(places.excerpts));
    }

    /** Such a line uses nothing shared and cannot be quoted, so it would only crowd out the line that called it. */
    private boolean isLineOfALibrary(TraceEvent event) {
        Place place = places.places.get(event.place());
        return event.kind() == Kind.LINE
                && place.own() > 0
                && !place.stack().get(0).hasSource();
    }

    private TraceEvent event(Event event) {
        List<Change> changes = new ArrayList<>();
        List<ThreadStatus> changed = List.of();
        if (event.after != null) {
            List<String> after = event.after.values();
            for (int variable = 0; variable < after.size(); variable++) {
                String before = values.set(variable, after.get(variable));
                if (!before.equals(after.get(variable))) {
                    changes.add(
                            new Change(variable, before, after.get(variable), effect(variable, event.after.threads())));
                }
            }
            changed = event.after.threads().stream()
                    .filter(status -> !statuses.contains(status))
                    .toList();
            statuses = event.after.threads();
        }
        boolean races = race != null && (event.equals(race.first()) || event.equals(race.second()));
        int call = event.action.kind() == Kind.CALLBACK ? callbacks.merge(event.stack.get(0), 1, Integer::sum) : 0;
        return new TraceEvent(
                event.fiber.id,
                races ? Kind.RACING_ACCESS : event.action.kind(),
                call > 0 && callsALambda(event) ? lambdaCall(call) : event.action,
                places.indexOf(event.stack),
                call > 0 ? callback(event, call) : event.withValue(),
                event.variable,
                event.conflicts() || shared.contains(event.variable),
                List.copyOf(changes),
                changed,
                event.moves.stream().map(this::choice).toList());
    }

    private Effect effect(int variable, List<ThreadStatus> after) {
        if (isHeld(variable, after)) {
            return Effect.TAKES_LOCK;
        }
        if (isHeld(variable, statuses)) {
            return Effect.RELEASES_LOCK;
        }
        Probe probe = run.trace.state.variables().get(variable).probe();
        return probe.isInterruptFlag() ? Effect.SETS_INTERRUPT_FLAG : Effect.SETS_VALUE;
    }

    private static boolean isHeld(int variable, List<ThreadStatus> threads) {
        return threads.stream().anyMatch(thread -> thread.holds().contains(variable));
    }

    private static boolean callsALambda(Event callback) {
        return callback.stack.get(0).getMethodName().contains("$");
    }

    private static Action lambdaCall(int call) {
        return call == 2 ? Action.CALL_TEST_LAMBDA_AGAIN : Action.CALL_TEST_LAMBDA;
    }

    private static String callback(Event event, int call) {
        return "calls the test's "
                + (callsALambda(event) ? "lambda" : event.stack.get(0).getMethodName() + "()")
                + (call > 1 ? " (call " + call + ")" : "");
    }

    private Choice choice(Move move) {
        List<Move> moves = new ArrayList<>(schedule.moves());
        moves.removeIf(earlier -> earlier.step() >= move.step());
        moves.add(move);
        String action = move.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return new Choice(move.operand(), action, new Schedule(moves).toString());
    }

    private Ending ending() {
        Halt halt = run.halt();
        if (halt == null) {
            return race == null
                    ? ending(Ending.Kind.PASSED, "", "", null)
                    : ending(
                            Ending.Kind.DATA_RACE,
                            "What threads share is volatile, atomic or guarded by a lock",
                            "Data race on " + race.location(),
                            null);
        }
        return switch (halt.kind()) {
            case DEADLOCK -> ending(Ending.Kind.DEADLOCK, halt.words(), "", null);
            case ENDLESS ->
                ending(Ending.Kind.ENDLESS, halt.words(), "no end within the limit of " + run.limitPassed(), null);
            case THROWN -> thrown(Objects.requireNonNull(halt.cause()));
            default -> ending(Ending.Kind.BROKEN_PROMISE, halt.words(), seen(halt), halt.cause());
        };
    }

    private Ending thrown(Throwable thrown) {
        return thrown instanceof AssertionError
                ? ending(Ending.Kind.BROKEN_PROMISE, String.valueOf(thrown.getMessage()), "", thrown)
                : ending(Ending.Kind.THROWN, "Nothing unexpected is thrown", thrown.toString(), thrown);
    }

    private String seen(Halt halt) {
        String said = halt.cause() == null ? null : halt.cause().getMessage();
        if (said != null && !said.equals(halt.words())) {
            return said.strip();
        }
        Map<String, String> seen = run.trace.lastSeen();
        return seen.entrySet().stream()
                .skip(Math.max(0, seen.size() - MOST_SEEN))
                .map(reading -> reading.getKey() + " = " + reading.getValue())
                .collect(Collectors.joining(", "));
    }

    private Ending ending(Ending.Kind kind, String promise, String seen, @Nullable Throwable cause) {
        return new Ending(
                kind,
                VARIES.matcher(promise.strip()).replaceAll(""),
                VARIES.matcher(seen).replaceAll(""),
                cause == null ? -1 : places.indexOf(run.program.rewrittenFrames(cause)),
                run.fibers().stream()
                        .map(fiber -> places.indexOf(run.trace.whereIs(fiber)))
                        .toList());
    }
}
