package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.schedule.Priorities;
import dev.poolcraft.race.schedule.Schedule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of a scenario under one schedule. Only the fiber that the {@link ThreadSwitcher} lets run
 * calls in, so nothing here needs a lock.
 */
public final class Run {

    /** The gate of a step that is never worth preempting. */
    public static final int CLOSED = -1;

    /** What a deadlock or an endless spin breaks if the scenario has named nothing else. */
    public static final String DEFAULT_LIVENESS_PROMISE = "Every thread finishes what it started";

    /** How many traced runs are being played. Read without a lock: a fiber always sees its own run counted. */
    static int tracedRuns;

    public final Program program;
    public final VirtualClock clock = new VirtualClock();
    public final Initialisers initialisers;
    public final Memory memory;
    public final TraceRecorder trace;
    public final Invariants invariants = new Invariants(this);
    public final Faults faults = new Faults(this);
    public final WinningRival winner = new WinningRival(this);
    public final PollingCheck polling = new PollingCheck();

    /** What the scenario has said about the variant that it chose. */
    public final List<String> givens = new ArrayList<>();

    /** What threads have died of. Null unless the scenario expects that. */
    public @Nullable List<Throwable> uncaught;

    /** Whether a thread outside the scenario may hold any JDK lock for a moment. */
    public boolean hasBystanders;

    final ScheduleCursor cursor;
    final Scheduler scheduler;
    final Limits limits = new Limits(this);

    /** Null unless this is a random run. */
    @Nullable
    Priorities random;

    boolean setUpEnded;
    int switches;

    private final List<Fiber> fibers = new ArrayList<>();
    private final SmallIdentityMap<Object> attachments = new SmallIdentityMap<>();
    private final ThreadSwitcher switcher = new ThreadSwitcher();
    private @Nullable Halt halt;
    private String livenessPromise = DEFAULT_LIVENESS_PROMISE;
    private int steps;
    private int numbersGiven;

    public Run(Program program, Schedule schedule, BitSet contended, boolean traced) {
        this.program = program;
        this.initialisers = new Initialisers(program.statics);
        this.memory = new Memory(contended, program.statics, initialisers);
        this.trace = new TraceRecorder(this, traced);
        this.cursor = new ScheduleCursor(schedule, traced);
        this.scheduler = new Scheduler(cursor, fibers, clock);
    }

    /** Makes this a random run: from its start, or from the end of its set-up if it has one. */
    public void randomize(Priorities priorities, boolean hasSetUp) {
        random = priorities;
        scheduler.priorities = hasSetUp ? null : priorities;
    }

    /** Adds a fiber that can run from now on. The first is the test's body. */
    public Fiber add(String name, Thread thread, Runnable work) {
        limits.checkThreads(fibers.size());
        if (fibers.size() == 1) {
            memory.startPhase();
        }
        Fiber fiber = new Fiber(this, fibers.size(), name, thread, work, false);
        fibers.add(fiber);
        return fiber;
    }

    /** Runs the body on the calling carrier, and returns when the run is over. */
    public void play() {
        countIfTraced(1);
        try {
            switcher.runFrom(fibers.get(0));
        } finally {
            countIfTraced(-1);
        }
    }

    private void countIfTraced(int change) {
        if (trace.on()) {
            synchronized (Run.class) {
                tracedRuns += change;
            }
        }
    }

    /** Returns a number below {@code variants}: 0 unless the schedule says otherwise. */
    public int choose(int variants) {
        return cursor.choose(++steps, variants, random);
    }

    /** Whether the schedule has this happen to the running fiber now. */
    boolean decide(Fiber fiber, Move.Kind kind, boolean preempts) {
        return !fiber.observer && !fiber.spinning.isInLongTurn() && cursor.decide(++steps, kind, fiber.id, preempts);
    }

    /** Called when a fiber's work returns. Gives the fiber to run next, or null if the run is over. */
    @Nullable
    Fiber end(Fiber fiber) {
        throwIfOver();
        if (fiber.id == 0) {
            invariants.check(fiber);
            polling.check(this);
            trace.halts();
            switcher.stop(fibers);
            return null;
        }
        trace.ends(fiber);
        fiber.ended = true;
        switches++;
        return successorOf(fiber);
    }

    Fiber successorOf(Fiber stopped) {
        countStep(stopped);
        trace.deciding(stopped);
        Fiber next = scheduler.afterStop(stopped, steps);
        if (next == null) {
            throw deadlock();
        }
        trace.chose(next);
        return next;
    }

    void switchTo(Fiber fiber, Fiber next) {
        if (next == fiber) {
            return;
        }
        switches++;
        trace.pauses(fiber);
        switcher.switchTo(fiber, next);
        if (fiber.inside != null) {
            memory.acquire(fiber, fiber.inside);
        }
        if (fiber.traversing != null) {
            memory.acquire(fiber, fiber.traversing);
        }
    }

    void countStep(Fiber fiber) {
        steps++;
        if (winner.is(fiber)) {
            limits.freeStep();
        } else {
            limits.countStep();
        }
        invariants.check(fiber);
    }

    public Discarded deadlock() {
        return fail(new Halt(Halt.Kind.DEADLOCK, livenessPromise, null));
    }

    Discarded pastLimit() {
        return fail(new Halt(Halt.Kind.ENDLESS, livenessPromise, null));
    }

    /** Which of the explorer's limits ended the run, such as "100,000 steps". */
    public String limitPassed() {
        return limits.passed;
    }

    /** Ends the run, unless it is over already. The caller throws the result. */
    public Discarded fail(Halt reason) {
        if (!switcher.stopped()) {
            halt = reason.printable();
            trace.halts();
            switcher.stop(fibers);
        }
        return new Discarded();
    }

    /** Ends the run from outside. Paused fibers are woken by interrupting their carriers. */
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
        cursor.closed = true;
    }

    public void endSetUp() {
        setUpEnded = true;
        cursor.branches.keepOnlyChoices();
        scheduler.switchPoints = 0;
        scheduler.priorities = random;
        trace.clear();
        memory.startPhase();
        fibers.forEach(fiber -> fiber.spinning.reset());
    }

    public void letTimeoutsFireAnytime() {
        scheduler.timeoutsFireAnytime = true;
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
        Fiber running = switcher.running();
        CarrierThread carrier = running == null ? null : running.carrier;
        return carrier == null || LockSupport.getBlocker(carrier) == switcher ? null : carrier;
    }

    public List<Fiber> fibers() {
        return fibers;
    }

    public @Nullable Halt halt() {
        return halt;
    }

    public boolean followedSchedule() {
        return cursor.followed();
    }

    public int steps() {
        return steps;
    }
}
