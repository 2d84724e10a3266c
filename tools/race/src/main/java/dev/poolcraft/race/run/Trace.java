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
public final class Trace {

    /** Only a run that never ends gets this far, and by then it repeats itself. */
    private static final int MOST_EVENTS = 4_000;

    /** A thread that passes one instruction more often than this in a single turn is spinning. */
    private static final int MOST_ROUNDS = 25;

    private static final String GOES_ON = "goes on";

    public final SharedState state = new SharedState();

    private final List<Event> events = new ArrayList<>();
    private final Set<StackTraceElement> setUp = new LinkedHashSet<>();
    private final Map<Strand, Event> latest = new HashMap<>();
    private final Map<Strand, List<StackTraceElement>> places = new HashMap<>();
    private final Map<Strand, Map<String, String>> seen = new HashMap<>();
    private final Map<Object, Integer> roundsThisTurn = new HashMap<>();
    private final Run run;
    private final boolean on;
    private SharedState.@Nullable Snapshot start;
    private @Nullable Strand running;
    private @Nullable Strand halter;
    private List<Strand> ableToRun = List.of();

    /** The moves of the latest decision. They go to the next event, which is the first that it led to. */
    private List<Move> moves = List.of();

    Trace(Run run, boolean on) {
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
    public List<StackTraceElement> whereIs(Strand strand) {
        return places.getOrDefault(strand, List.of());
    }

    /** What the check that ended the run had read, by name. */
    public Map<String, String> lastSeen() {
        return seen.getOrDefault(halter, Map.of());
    }

    @Nullable
    Event latest(Strand strand) {
        return on ? latest.get(strand) : null;
    }

    /** Called before the scheduler decides who goes next: at each step, and when a thread blocks or ends. */
    void deciding(Strand strand) {
        if (!keeps(strand)) {
            return;
        }
        boolean stopped = !strand.canRun();
        if (stopped || roundsThisTurn.getOrDefault(strand.site.id(), 0) <= MOST_ROUNDS) {
            List<StackTraceElement> stack = strand.ended ? List.of() : stack();
            dropLinesLeadingTo(stack);
            places.put(strand, stack);
            noteEmptyTurn();
            settle();
        }
        ableToRun = run.strands().stream().filter(Strand::canRun).toList();
    }

    /** Called with the scheduler's decision. */
    void chose(Strand next) {
        if (!keeps(next)) {
            return;
        }
        moves = new ArrayList<>();
        ableToRun.stream()
                .filter(other -> other != next)
                .forEach(other -> moves.add(new Move(run.steps(), Move.Kind.RUN, other.id)));
        run.plan.branches.at(run.steps()).stream()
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
    void pauses(Strand strand) {
        if (keeps(strand) && running == strand) {
            places.put(strand, stack());
            dropLinesLeadingTo(whereIs(strand));
            settle();
        }
    }

    private void giveTurnTo(Strand strand) {
        if (running != strand) {
            running = strand;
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
    void blocks(Strand strand) {
        if (keeps(strand)) {
            Event last = latest.get(strand);
            state.blocks(strand, last == null ? -1 : last.variable);
        }
    }

    /** Called when a thread's work returns. */
    void ends(Strand strand) {
        if (keeps(strand)) {
            settle();
            append(new Event(strand, Action.END, Site.NONE, "ends", List.of()));
        }
    }

    /** Called by the thread that ends the run, while it still may run the code under test. */
    void halts() {
        if (on && Thread.currentThread() instanceof CarrierThread carrier) {
            halter = carrier.strand;
            List<StackTraceElement> stack = stack();
            if (halter != null && keeps(halter) && !stack.isEmpty()) {
                places.put(halter, stack);
            }
            noteEmptyTurn();
            settle();
        }
    }

    public void remark(Strand strand, Action action, String words) {
        if (keeps(strand) && isFreshRound(strand, words)) {
            record(strand, action, Site.NONE, words);
        } else {
            skip(strand);
        }
    }

    /** Called just before an operation on shared state. */
    void add(Strand strand, Site site) {
        if (keeps(strand) && isFreshRound(strand, site.id())) {
            record(strand, site.operation().action(), site, site.operation().words());
        } else {
            skip(strand);
        }
    }

    /** Or the last event that was kept would be given this step's value. */
    private void skip(Strand strand) {
        if (on) {
            latest.remove(strand);
            moves = List.of();
        }
    }

    private void record(Strand strand, Action action, Site site, String words) {
        if (moves.isEmpty()) {
            settle();
        }
        Event event = new Event(strand, action, site, words, stack());
        append(event);
        latest.put(strand, event);
        places.put(strand, event.stack);
    }

    /**
     * Adds an event that is no step, so nothing can cut in before it.
     *
     * @param instruction tells the rounds of a loop from other events
     */
    public void aside(Strand strand, Action action, String words, Object instruction) {
        if (!keeps(strand) || strand.muted() || !isFreshRound(strand, instruction)) {
            return;
        }
        List<StackTraceElement> stack = stack();
        if (action.kind() == Kind.CALLBACK && !isCallback(stack)) {
            return;
        }
        dropLinesLeadingTo(stack);
        noteEmptyTurn();
        if (action.kind() != Kind.LINE) {
            settle();
        }
        append(new Event(strand, action, Site.NONE, words, stack));
    }

    private boolean isCallback(List<StackTraceElement> stack) {
        return stack.size() > 1 && run.program.originOf(stack.get(1).getClassName()) == Origin.SUBJECT;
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
    private void settle() {
        SharedState.Snapshot now = state.snapshot(run.strands());
        for (int i = events.size() - 1; i >= 0; i--) {
            if (events.get(i).action.kind() != Kind.LINE) {
                events.get(i).after = now;
                return;
            }
        }
        start = now;
    }

    private boolean isFreshRound(Strand strand, Object instruction) {
        giveTurnTo(strand);
        return roundsThisTurn.merge(instruction, 1, Integer::sum) <= MOST_ROUNDS;
    }

    /** Shows a call again as it returns, if other steps of its thread have come since it began. */
    public void returned(Strand strand, Site site) {
        Event last = latest(strand);
        if (last != null && !strand.muted() && last.site.id() != site.id()) {
            add(strand, site);
        }
    }

    private boolean keeps(Strand strand) {
        return on && !strand.observer && events.size() < MOST_EVENTS;
    }

    void touched(Strand strand, Cell cell) {
        Event last = strand.muted() ? null : latest(strand);
        // A thread's start and end also touch a cell, but have no event of their own.
        if (last == null || (!last.cells.isEmpty() && (last.action == Action.READ || last.action == Action.WRITE))) {
            return;
        }
        // Every wait looks at its thread's interrupt flag, but only some calls are about that flag.
        if (cell.object instanceof Thread
                && last.action != Action.READ
                && last.action != Action.WRITE
                && !strand.site.name().matches("interrupt|interrupted|isInterrupted")) {
            return;
        }
        // Further cells are the insides of the JDK's locks and queues, and an object under construction is not shared.
        if (last.cells.isEmpty()
                && (last.stack.isEmpty() || !last.stack.get(0).getMethodName().equals("<init>"))) {
            last.variable = state.use(cell, strand.site);
        }
        last.cells.add(cell);
    }

    /** Adds the value that the operation at {@code site} read, wrote or returned. */
    public void value(Strand strand, Site site, String value) {
        Event last = latest.get(strand);
        if (last != null && !last.action.spins() && (last.site.id() == site.id() || strand.site.id() == site.id())) {
            last.value = value;
        }
    }

    /** Notes something that the condition of a promise or an invariant has read. */
    public void saw(Strand strand, String name, String value) {
        seen.computeIfAbsent(strand, unused -> new LinkedHashMap<>()).put(name, value);
    }

    /** Called when a thread begins to work out another such condition. */
    public void forgetSeen(Strand strand) {
        seen.remove(strand);
    }

    void clear() {
        if (on) {
            events.forEach(event -> setUp.addAll(event.stack));
            events.clear();
            latest.clear();
            roundsThisTurn.clear();
            moves = List.of();
            state.endSetUp(run.strands());
            settle();
        }
    }

    private List<StackTraceElement> stack() {
        return run.program.rewrittenFrames(new Throwable());
    }
}
