package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Branches;
import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.schedule.Priorities;
import dev.poolcraft.race.schedule.Schedule;
import dev.poolcraft.race.trace.Action;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a scenario under one schedule. Only the strand that the {@link ThreadSwitcher} lets run
 * calls in, so nothing here needs a lock.
 */
public final class Run {

    /** The gate of a step that is never worth preempting. */
    public static final int CLOSED = -1;

    /** What a deadlock or an endless spin breaks if the scenario has named nothing else. */
    public static final String DEFAULT_LIVENESS_PROMISE = "Every thread finishes what it started";

    /** How many traced runs are being played. Read without a lock: a strand always sees its own run counted. */
    static int tracedRuns;

    public final Program program;
    public final VirtualClock clock = new VirtualClock();
    public final Initialisers initialisers;
    public final Memory memory;
    public final Trace trace;
    public final Invariants invariants = new Invariants(this);
    public final SpuriousEvents spurious = new SpuriousEvents(this);
    public final WinningRival winner = new WinningRival(this);
    public final Polling polling = new Polling();

    /** What the scenario has said about the variant that it chose. */
    public final List<String> givens = new ArrayList<>();

    /** What threads have died of. Null unless the scenario expects that. */
    public @Nullable List<Throwable> uncaught;

    final Plan plan;
    final Limits limits = new Limits();

    private final List<Strand> strands = new ArrayList<>();
    private final SmallIdentityMap<Object> attachments = new SmallIdentityMap<>();
    private final ThreadSwitcher switcher = new ThreadSwitcher();
    private final Chooser chooser;
    private @Nullable Halt halt;
    private String livenessPromise = DEFAULT_LIVENESS_PROMISE;
    private @Nullable Priorities random;
    private boolean setUpEnded;
    private int steps;
    private int switches;
    private int numbersGiven;

    public Run(Program program, Schedule schedule, BitSet contended, boolean traced) {
        this.program = program;
        this.initialisers = new Initialisers(program.statics);
        this.memory = new Memory(contended, program.statics, initialisers);
        this.trace = new Trace(this, traced);
        this.plan = new Plan(schedule, traced);
        this.chooser = new Chooser(plan, strands, clock);
    }

    /** Makes this a random run: from its start, or from the end of its set-up if it has one. */
    public void randomize(Priorities priorities, boolean hasSetUp) {
        random = priorities;
        chooser.priorities = hasSetUp ? null : priorities;
    }

    boolean isRandom() {
        return random != null;
    }

    /** Adds a strand that can run from now on. The first is the test's body. */
    public Strand add(String name, Thread thread, Runnable work) {
        if (!limits.allowsStrand(strands.size())) {
            throw pastLimit();
        }
        if (strands.size() == 1) {
            memory.startPhase();
        }
        Strand strand = new Strand(this, strands.size(), name, thread, work, false);
        strands.add(strand);
        return strand;
    }

    /** Runs the body on the calling carrier, and returns when the run is over. */
    public void play() {
        if (!trace.on()) {
            switcher.runFrom(strands.get(0));
            return;
        }
        countTraced(1);
        try {
            switcher.runFrom(strands.get(0));
        } finally {
            countTraced(-1);
        }
    }

    private static synchronized void countTraced(int change) {
        tracedRuns += change;
    }

    /** Called before each operation on shared state; returns when it is this strand's turn to do it. */
    public void step(Strand strand, Site site, int gate) {
        if (strand.muted()) {
            return;
        }
        strand.site = site;
        if (strand.spinning.spinsOn(site)) {
            limits.freeStep();
            if (site.access().writes) {
                invariants.check(strand);
            }
            return;
        }
        countStep(strand);
        boolean repeats = strand.spinning.repeats(site) && site.id() != Site.NONE.id();
        boolean worthPreempting = !repeats && !strand.uninterrupted;
        trace.deciding(strand);
        Strand next = chooser.atSwitchPoint(strand, steps, worthPreempting ? gate : CLOSED);
        trace.chose(next);
        if (next != strand) {
            switchTo(strand, next);
        } else {
            giveWayIfSpinning(strand);
        }
        strand.inside = null;
        if (site.id() != Site.NONE.id()) {
            trace.add(strand, site);
        }
    }

    /** Returns a number below {@code variants}: 0 unless the schedule says otherwise. */
    public int choose(int variants) {
        return plan.choose(++steps, variants, random);
    }

    /** Whether the schedule has this happen to the running strand now. */
    boolean decide(Strand strand, Move.Kind kind, boolean preempts) {
        return !strand.observer && !strand.spinning.isInLongTurn() && plan.decide(++steps, kind, strand.id, preempts);
    }

    /** Returns when the wait is over, or spuriously if it allows that. */
    public void block(Strand strand, Wait wait) {
        if (!strand.isOver(wait)) {
            spurious.beforeWait(strand);
        }
        if (strand.isOver(wait)) {
            return;
        }
        trace.blocks(strand);
        long start = clock.now();
        blockUnseen(strand, wait);
        if (clock.reached(wait.deadline()) && !wait.ready().getAsBoolean() && !strand.interrupts(wait)) {
            strand.timeouts++;
            polling.timedOut(strand, wait.deadline() - start);
        }
        if (wait.mayWakeSpuriously() && (strand.interrupts(wait) || clock.reached(wait.deadline()))) {
            memory.markContended(Program.WAITS_END_EARLY);
        }
        if (trace.on()) {
            traceEndOf(wait, strand);
        }
    }

    /** Blocks without a row in the report: for the scenario's own waits. */
    public void blockUnseen(Strand strand, Wait wait) {
        if (strand.isOver(wait)) {
            return;
        }
        if (strand.observer) {
            throw new WouldWait();
        }
        strand.waiting = wait;
        switchTo(strand, successorOf(strand));
        strand.waiting = null;
        strand.wokenSpuriously = false;
        strand.spinning.reset();
    }

    private void traceEndOf(Wait wait, Strand strand) {
        if (wait.ready().getAsBoolean()) {
            trace.remark(strand, Action.WAKE, "wakes");
        } else if (strand.interrupts(wait)) {
            trace.remark(strand, Action.OTHER_REMARK, "wakes, interrupted");
        } else if (clock.reached(wait.deadline())) {
            trace.remark(strand, Action.TIME_OUT, "times out");
        } else {
            trace.remark(strand, Action.WAKE_SPURIOUSLY, "wakes spuriously");
        }
    }

    public void awaitQuiet(Strand strand) {
        if (chooser.anotherCanRun(strand) || chooser.timeoutsFireAnytime) {
            chooser.awaitingQuiet = strand;
            blockUnseen(strand, Wait.until(() -> false));
            chooser.awaitingQuiet = null;
        }
        for (int i = 0; i < strands.size(); i++) {
            strand.catchUpWith(strands.get(i));
        }
        memory.startPhase();
    }

    /** Called when a strand's work returns. Gives the strand to run next, or null if the run is over. */
    @Nullable
    Strand end(Strand strand) {
        throwIfOver();
        if (strand.id == 0) {
            invariants.check(strand);
            polling.check(this);
            trace.halts();
            switcher.stop(strands);
            return null;
        }
        trace.ends(strand);
        strand.ended = true;
        switches++;
        return successorOf(strand);
    }

    private Strand successorOf(Strand stopped) {
        countStep(stopped);
        trace.deciding(stopped);
        Strand next = chooser.afterStop(stopped, steps);
        if (next == null) {
            throw deadlock();
        }
        trace.chose(next);
        return next;
    }

    void switchTo(Strand strand, Strand next) {
        if (next == strand) {
            return;
        }
        switches++;
        trace.pauses(strand);
        switcher.switchTo(strand, next);
        if (strand.inside != null) {
            memory.acquire(strand, strand.inside);
        }
        if (strand.traversing != null) {
            memory.acquire(strand, strand.traversing);
        }
    }

    /** Called for {@code Thread.yield} and {@code onSpinWait}. */
    public void spin(Strand strand) {
        if (strand.observer) {
            throw new WouldWait();
        }
        strand.spinning.hint();
        if (strand.spinning.mustGiveWay()) {
            countStep(strand);
            giveWayIfSpinning(strand);
        }
    }

    private void giveWayIfSpinning(Strand strand) {
        Spinning spinning = strand.spinning;
        if (!spinning.mustGiveWay()) {
            return;
        }
        trace.remark(strand, Action.SPIN, "spins");
        if (spinning.isInFirstTurn()
                && spinning.mayRunOut()
                && chooser.anotherCanRun(strand)
                && decide(strand, Move.Kind.SPIN_ON, false)) {
            trace.remark(strand, Action.SPIN_ON, "spins on, as no other thread gets a processor");
            spinning.startLongestTurn();
        } else {
            switchTo(strand, chooser.afterSpin(strand));
        }
    }

    /** Reads the clock for the code under test. A loop that watches it must let time pass. */
    public long readClock(Strand strand) {
        strand.spinning.noteClockRead();
        if (!strand.muted()) {
            giveWayIfSpinning(strand);
        }
        return clock.now();
    }

    /** Called each time round any loop. One that {@code counts} does arithmetic, and so may end by itself. */
    public void loop(Strand strand, boolean counts) {
        strand.spinning.round(counts);
        if (!limits.allowsRound()) {
            trace.remark(strand, Action.OTHER_REMARK, "loops");
            throw pastLimit();
        }
    }

    private void countStep(Strand strand) {
        steps++;
        if (winner.is(strand)) {
            limits.freeStep();
        } else if (!limits.allowsStep()) {
            throw pastLimit();
        }
        invariants.check(strand);
    }

    public Discarded deadlock() {
        return fail(new Halt(Halt.Kind.DEADLOCK, livenessPromise, null));
    }

    private Discarded pastLimit() {
        return fail(new Halt(Halt.Kind.ENDLESS, livenessPromise, null));
    }

    /** Which of the explorer's limits ended the run, such as "100,000 steps". */
    public String limitPassed() {
        return limits.passed;
    }

    /** Ends the run, unless it is over already. The caller throws the result. */
    public Discarded fail(Halt reason) {
        if (!switcher.stopped()) {
            halt = reason.kind() == Halt.Kind.THROWN ? printable(reason) : reason;
            trace.halts();
            switcher.stop(strands);
        }
        return new Discarded();
    }

    private Halt printable(Halt reason) {
        // It stays muted, since the run is ending.
        Strand.current().mute();
        return new Halt(
                reason.kind(), reason.words(), Exceptions.printable(Objects.requireNonNull(reason.cause()), program));
    }

    /** Ends the run from outside. Paused strands are woken by interrupting their carriers. */
    public void abandon() {
        switcher.stop(List.of());
    }

    public void throwIfOver() {
        if (switcher.seenStopped()) {
            throw new Discarded();
        }
    }

    public boolean over() {
        return switcher.seenStopped();
    }

    public void endExploring() {
        plan.closed = true;
    }

    public void endSetUp() {
        setUpEnded = true;
        plan.branches.keepOnlyChoices();
        chooser.switchPoints = 0;
        chooser.priorities = random;
        trace.clear();
        memory.startPhase();
        strands.forEach(strand -> strand.spinning.reset());
    }

    public void letTimeoutsFireAnytime() {
        chooser.timeoutsFireAnytime = true;
        polling.allow();
    }

    public void mustFinish(String promise) {
        livenessPromise = promise;
    }

    /** Counts up from 1 in each run: the source of hash codes and ids that repeat with the schedule. */
    public int nextNumber() {
        return ++numbersGiven;
    }

    /** The model's state for an object that has no field to hold it, such as a monitor. */
    public <T> T attachment(Object key, Class<T> type, Supplier<T> initial) {
        Object attached = attachments.get(key);
        if (attached == null) {
            attached = initial.get();
            attachments.add(key, attached);
        }
        return type.cast(attached);
    }

    /** The real thread that should be making progress, or null in the middle of a switch. */
    public @Nullable Thread busyCarrier() {
        Strand running = switcher.running();
        CarrierThread carrier = running == null ? null : running.carrier;
        return carrier == null || LockSupport.getBlocker(carrier) == switcher ? null : carrier;
    }

    public List<Strand> strands() {
        return strands;
    }

    public @Nullable Halt halt() {
        return halt;
    }

    public Branches branches() {
        return plan.branches;
    }

    public boolean followedSchedule() {
        return plan.followed();
    }

    /** The moves that it was given or, in a random run, has made. */
    public Schedule schedule() {
        return plan.schedule();
    }

    public boolean setUpEnded() {
        return setUpEnded;
    }

    /** How many steps after the set-up could have been preempted. */
    public int switchPoints() {
        return chooser.switchPoints;
    }

    public int spinRounds() {
        int rounds = 0;
        for (Strand strand : strands) {
            rounds += strand.spinning.totalRounds;
        }
        return rounds;
    }

    public int steps() {
        return steps;
    }

    public int switches() {
        return switches;
    }
}
