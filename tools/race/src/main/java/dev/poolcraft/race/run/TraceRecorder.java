package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.trace.Action;
import dev.poolcraft.race.trace.TraceEvent.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records the events of a run. Walking stacks is slow, so it is switched on only to replay one schedule. */
public final class TraceRecorder {

    /** Only a run that never ends gets this far, and by then it repeats itself. */
    private static final int MOST_EVENTS = 4_000;

    /** A thread that passes one instruction more often than this in a single turn is spinning. */
    private static final int MOST_ROUNDS = 25;

    private static final String GOES_ON = "goes on";

    public final SharedState state = new SharedState();

    private final List<Event> events = new ArrayList<>();
    private final Set<StackTraceElement> setUp = new LinkedHashSet<>();
    private final Map<Fiber, Event> latest = new HashMap<>();
    private final Map<Fiber, List<StackTraceElement>> places = new HashMap<>();
    private final Map<Fiber, Map<String, String>> seen = new HashMap<>();
    private final Map<Object, Integer> roundsThisTurn = new HashMap<>();
    private final Run run;
    private final boolean on;
    private SharedState.@Nullable Snapshot start;
    private @Nullable Fiber running;
    private @Nullable Fiber halter;
    private List<Fiber> ableToRun = List.of();

    /** The moves of the latest decision. They go to the next event, which is the first that it led to. */
    private List<Move> moves = List.of();

    TraceRecorder(Run run, boolean on) {
        this.run = run;
        this.on = on;
    }

    public boolean on() {
        return on;
    }

    public List<Event> events() {
        return events;
    }

    /** The lines that the set-up went through. */
    public Set<StackTraceElement> setUp() {
        return setUp;
    }

    /** The state before the first event. */
    public SharedState.Snapshot start() {
        return start == null ? new SharedState.Snapshot(List.of(), List.of()) : start;
    }

    /** Where a thread last stepped or stopped, even if that was during set-up. */
    public List<StackTraceElement> whereIs(Fiber fiber) {
        return places.getOrDefault(fiber, List.of());
    }

    /** What the check that ended the run had read, by name. */
    public Map<String, String> lastSeen() {
        return seen.getOrDefault(halter, Map.of());
    }

    public @Nullable Event latest(Fiber fiber) {
        return on ? latest.get(fiber) : null;
    }

    /** Called before the scheduler decides who goes next: at each step, and when a thread blocks or ends. */
    void deciding(Fiber fiber) {
        if (!keeps(fiber)) {
            return;
        }
        boolean stopped = !fiber.canRun();
        if (stopped || roundsThisTurn.getOrDefault(fiber.site.id(), 0) <= MOST_ROUNDS) {
            List<StackTraceElement> stack = fiber.ended ? List.of() : stack();
            dropLinesLeadingTo(stack);
            places.put(fiber, stack);
            noteEmptyTurn();
            snapshotState();
        }
        ableToRun = run.fibers().stream().filter(Fiber::canRun).toList();
    }

    /** Called with the scheduler's decision. */
    void chose(Fiber next) {
        if (!keeps(next)) {
            return;
        }
        moves = new ArrayList<>();
        ableToRun.stream()
                .filter(other -> other != next)
                .forEach(other -> moves.add(new Move(run.steps(), Move.Kind.RUN, other.id)));
        run.cursor.branches.at(run.steps()).stream()
                .filter(move -> move.kind() != Move.Kind.RUN)
                .forEach(moves::add);
        boolean waitedInCode = state.goesOn(next);
        giveTurnTo(next);
        if (!next.launched) {
            append(new Event(next, Action.TAKE_TURN, Site.NONE, "starts", List.of()));
        } else if (next.waiting != null && !waitedInCode) {
            append(new Event(next, Action.TAKE_TURN, Site.NONE, GOES_ON, whereIs(next)));
        }
    }

    /** Called when a thread hands over. Usually a decision came first, and has given the turn to the other already. */
    void pauses(Fiber fiber) {
        if (keeps(fiber) && running == fiber) {
            places.put(fiber, stack());
            dropLinesLeadingTo(whereIs(fiber));
            snapshotState();
        }
    }

    private void giveTurnTo(Fiber fiber) {
        if (running != fiber) {
            running = fiber;
            roundsThisTurn.clear();
        }
    }

    /** A thread may be chosen and then take no step of its own. That choice must not be lost. */
    private void noteEmptyTurn() {
        if (running != null && !moves.isEmpty() && !roundsAreSkipped()) {
            append(new Event(running, Action.TAKE_TURN, Site.NONE, GOES_ON, whereIs(running)));
        }
    }

    private boolean roundsAreSkipped() {
        return running != null && roundsThisTurn.getOrDefault(running.site.id(), 0) > MOST_ROUNDS;
    }

    /** Called when a thread is about to block in the code under test. */
    void blocks(Fiber fiber) {
        if (keeps(fiber)) {
            Event last = latest.get(fiber);
            state.blocks(fiber, last == null ? -1 : last.variable);
        }
    }

    /** Called when a thread's work returns. */
    void ends(Fiber fiber) {
        if (keeps(fiber)) {
            snapshotState();
            append(new Event(fiber, Action.END, Site.NONE, "ends", List.of()));
        }
    }

    /** Called by the thread that ends the run, while it still may run the code under test. */
    void halts() {
        if (on && Thread.currentThread() instanceof CarrierThread carrier) {
            halter = carrier.fiber;
            List<StackTraceElement> stack = stack();
            if (halter != null && keeps(halter) && !stack.isEmpty()) {
                places.put(halter, stack);
            }
            noteEmptyTurn();
            snapshotState();
        }
    }

    public void remark(Fiber fiber, Action action, String words) {
        if (keeps(fiber) && isFreshRound(fiber, words)) {
            record(fiber, action, Site.NONE, words);
        } else {
            skip(fiber);
        }
    }

    /** Called just before an operation on shared state. */
    void add(Fiber fiber, Site site) {
        if (keeps(fiber) && isFreshRound(fiber, site.id())) {
            record(fiber, site.operation().action(), site, site.operation().words());
        } else {
            skip(fiber);
        }
    }

    /** Or the last event that was kept would be given this step's value. */
    private void skip(Fiber fiber) {
        if (on) {
            latest.remove(fiber);
            moves = List.of();
        }
    }

    private void record(Fiber fiber, Action action, Site site, String words) {
        if (moves.isEmpty()) {
            snapshotState();
        }
        Event event = new Event(fiber, action, site, words, stack());
        append(event);
        latest.put(fiber, event);
        places.put(fiber, event.stack);
    }

    /**
     * Adds an event that is no step, so nothing can cut in before it.
     *
     * @param instruction tells the rounds of a loop from other events
     */
    public void addNonStep(Fiber fiber, Action action, String words, Object instruction) {
        if (!keeps(fiber) || fiber.muted() || !isFreshRound(fiber, instruction)) {
            return;
        }
        List<StackTraceElement> stack = stack();
        if (action.kind() == Kind.CALLBACK && !isCallback(stack)) {
            return;
        }
        dropLinesLeadingTo(stack);
        noteEmptyTurn();
        if (action.kind() != Kind.LINE) {
            snapshotState();
        }
        append(new Event(fiber, action, Site.NONE, words, stack));
    }

    private boolean isCallback(List<StackTraceElement> stack) {
        return stack.size() > 1 && run.program.originOf(stack.get(1).getClassName()) == Origin.UNDER_TEST;
    }

    /** A line is an event of its own only if nothing else comes of it. */
    private void dropLinesLeadingTo(List<StackTraceElement> stack) {
        while (!events.isEmpty()) {
            Event last = events.get(events.size() - 1);
            int extra = stack.size() - last.stack.size();
            if (last.action != Action.RUN_LINE
                    || extra < 0
                    || !stack.subList(extra, stack.size()).equals(last.stack)) {
                return;
            }
            events.remove(events.size() - 1);
        }
    }

    private void append(Event event) {
        event.moves.addAll(moves);
        moves = List.of();
        events.add(event);
    }

    /** The operation of the latest event is done by now, so what it left behind can be read. */
    private void snapshotState() {
        SharedState.Snapshot now = state.snapshot(run.fibers());
        for (int i = events.size() - 1; i >= 0; i--) {
            if (events.get(i).action.kind() != Kind.LINE) {
                events.get(i).after = now;
                return;
            }
        }
        start = now;
    }

    private boolean isFreshRound(Fiber fiber, Object instruction) {
        giveTurnTo(fiber);
        return roundsThisTurn.merge(instruction, 1, Integer::sum) <= MOST_ROUNDS;
    }

    /** Shows a call again as it returns, if other steps of its thread have come since it began. */
    public void returned(Fiber fiber, Site site) {
        Event last = latest(fiber);
        if (last != null && !fiber.muted() && last.site.id() != site.id()) {
            add(fiber, site);
        }
    }

    private boolean keeps(Fiber fiber) {
        return on && !fiber.observer && events.size() < MOST_EVENTS;
    }

    void touched(Fiber fiber, Cell cell) {
        Event last = fiber.muted() ? null : latest(fiber);
        // A thread's start and end also touch a cell, but have no event of their own.
        if (last == null || (!last.cells.isEmpty() && (last.action == Action.READ || last.action == Action.WRITE))) {
            return;
        }
        // Every wait looks at its thread's interrupt flag, but only some calls are about that flag.
        if (cell.object instanceof Thread
                && last.action != Action.READ
                && last.action != Action.WRITE
                && !fiber.site.name().matches("interrupt|interrupted|isInterrupted")) {
            return;
        }
        // Further cells are the insides of the JDK's locks and queues, and an object under construction is not shared.
        if (last.cells.isEmpty()
                && (last.stack.isEmpty() || !last.stack.get(0).getMethodName().equals("<init>"))) {
            last.variable = state.use(cell, fiber.site);
        }
        last.cells.add(cell);
    }

    /** Adds the value that the operation at {@code site} read, wrote or returned. */
    public void value(Fiber fiber, Site site, String value) {
        Event last = latest.get(fiber);
        if (last != null && !last.action.spins() && (last.site.id() == site.id() || fiber.site.id() == site.id())) {
            last.value = value;
        }
    }

    /** Notes something that the condition of a promise or an invariant has read. */
    public void saw(Fiber fiber, String name, String value) {
        seen.computeIfAbsent(fiber, unused -> new LinkedHashMap<>()).put(name, value);
    }

    /** Called when a thread begins to work out another such condition. */
    public void forgetSeen(Fiber fiber) {
        seen.remove(fiber);
    }

    void clear() {
        if (on) {
            events.forEach(event -> setUp.addAll(event.stack));
            events.clear();
            latest.clear();
            roundsThisTurn.clear();
            moves = List.of();
            state.endSetUp(run.fibers());
            snapshotState();
        }
    }

    private List<StackTraceElement> stack() {
        return run.program.rewrittenFrames(new Throwable());
    }
}
