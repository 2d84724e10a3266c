package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.trace.Action;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thread of the scenario as the scheduler sees it. It runs on a {@link CarrierThread}, and gives up the processor
 * only in the operations here.
 */
public final class Fiber {

    /** A thread as the code under test sees it. */
    public interface Identity {
        boolean interruptPending();

        void setInterruptPending();
    }

    /** The methods in which a concurrent map runs a function. */
    public static final Set<String> COMPUTES = Set.of("compute", "computeIfAbsent", "computeIfPresent", "merge");

    /** How many steps after a failed compare-and-set are taken to be its retry. */
    private static final int RETRY_STEPS = 4;

    public final Run run;
    public final int id;
    public final String name;
    public final Thread thread;

    final VectorClock clock = new VectorClock();
    final SpinDetector spinning = new SpinDetector();
    final Runnable work;

    /** True of the fiber that evaluates invariants, which must leave no mark. */
    public final boolean observer;

    /** The operation that it is doing or about to do. */
    Site site = Site.NONE;

    @Nullable
    Wait waiting;

    boolean wokenSpuriously;

    /** The collection that it is inside, and the one that it is traversing: both can change while it is paused. */
    @Nullable
    Cell inside;

    @Nullable
    Cell traversing;

    volatile @Nullable CarrierThread carrier;
    boolean launched;
    boolean ended;

    /** Whether the search leaves it the processor until it blocks, spins or ends. */
    public boolean neverPreempted;

    public boolean exposedToInterrupts;
    public int strayInterrupts;

    /** How many of its timed waits have run out. */
    public int timeouts;

    /** From a {@code StampedLock}'s optimistic read until the next call of such a lock. */
    public boolean readsOptimistically;

    /** Whether it may be inside a function that a concurrent map runs while it holds a real lock. */
    public boolean computing;

    private int muted;
    private int retryStepsLeft;

    Fiber(Run run, int id, String name, Thread thread, Runnable work, boolean observer) {
        this.run = run;
        this.id = id;
        this.name = name;
        this.thread = thread;
        this.work = work;
        this.observer = observer;
        if (!observer) {
            clock.tick(id);
        }
    }

    /** The caller's fiber. Once its run is over this throws, which is how threads are discarded. */
    public static Fiber current() {
        Fiber fiber = evenIfDiscarded();
        fiber.run.throwIfOver();
        return fiber;
    }

    public static Fiber evenIfDiscarded() {
        if (Thread.currentThread() instanceof CarrierThread carrier && carrier.fiber != null) {
            return carrier.fiber;
        }
        throw new UnsupportedOperationException("The race explorer cannot model the thread \""
                + Thread.currentThread().getName() + "\", which a library started.");
    }

    /** The caller's fiber, if it is in a traced run that is still going. */
    public static @Nullable Fiber traced() {
        // Called at every line, and nearly always in a search, where no run is traced.
        return Run.tracedRuns == 0 ? null : findTraced();
    }

    private static @Nullable Fiber findTraced() {
        Fiber fiber = Thread.currentThread() instanceof CarrierThread carrier ? carrier.fiber : null;
        return fiber != null && fiber.run.trace.on() && !fiber.run.over() ? fiber : null;
    }

    /** Called before each operation on shared state; returns when it is this fiber's turn to do it. */
    public void step(Site next, int gate) {
        if (muted()) {
            return;
        }
        site = next;
        if (spinning.spinsOn(next)) {
            run.limits.freeStep();
            if (next.access().writes) {
                run.invariants.check(this);
            }
            return;
        }
        run.countStep(this);
        boolean repeats = spinning.repeats(next) && !next.isNone();
        run.trace.deciding(this);
        Fiber chosen = run.scheduler.atSwitchPoint(this, run.steps(), repeats || neverPreempted ? Run.CLOSED : gate);
        run.trace.chose(chosen);
        if (chosen != this) {
            run.switchTo(this, chosen);
        } else {
            giveWayIfSpinning();
        }
        inside = null;
        if (!next.isNone()) {
            run.trace.add(this, next);
        }
    }

    /** Records a thread-safe access to an object whose state the model keeps. It is not a step. */
    public void access(Object object, Access access) {
        run.memory.access(this, run.memory.cell(object), access);
    }

    /** Whether the schedule has the present call take its rarer course. If so, the trace gets these words. */
    public boolean takesRareCourse(Action action, String words) {
        boolean rare = !muted() && run.decide(this, Move.Kind.FAIL, true);
        if (rare) {
            run.trace.remark(this, action, words);
        }
        return rare;
    }

    /** Returns when the wait is over, or spuriously if it allows that. */
    public void block(Wait wait) {
        // The first stray interrupt is free, and later ones count as preemptions.
        if (exposedToInterrupts && !isOver(wait) && run.decide(this, Move.Kind.INTERRUPT, strayInterrupts > 0)) {
            strayInterrupts++;
            run.trace.remark(this, Action.MISHAP, "gets a stray interrupt");
            ((Identity) thread).setInterruptPending();
        }
        if (isOver(wait)) {
            return;
        }
        run.trace.blocks(this);
        long start = run.clock.now();
        blockUnseen(wait);
        boolean due = run.clock.reached(wait.deadline());
        if (wait.mayWakeSpuriously() && (due || interrupts(wait))) {
            run.memory.markContended(Program.WAITS_END_EARLY);
        }
        if (wait.ready().getAsBoolean()) {
            run.trace.remark(this, Action.WAKE, "wakes");
        } else if (interrupts(wait)) {
            run.trace.remark(this, Action.OTHER_REMARK, "wakes, interrupted");
        } else if (due) {
            timeouts++;
            run.polling.timedOut(this, wait.deadline() - start);
            run.trace.remark(this, Action.TIME_OUT, "times out");
        } else {
            run.trace.remark(this, Action.WAKE_SPURIOUSLY, "wakes spuriously");
        }
    }

    /** Blocks without a row in the report: for the scenario's own waits. */
    public void blockUnseen(Wait wait) {
        if (isOver(wait)) {
            return;
        }
        if (observer) {
            throw new WouldWait();
        }
        waiting = wait;
        run.switchTo(this, run.successorOf(this));
        waiting = null;
        wokenSpuriously = false;
        spinning.reset();
    }

    public void awaitQuiet() {
        Scheduler scheduler = run.scheduler;
        if (scheduler.anotherCanRun(this) || scheduler.timeoutsFireAnytime) {
            scheduler.awaitingQuiet = this;
            blockUnseen(Wait.until(() -> false));
            scheduler.awaitingQuiet = null;
        }
        run.fibers().forEach(this::catchUpWith);
        run.memory.startPhase();
    }

    /** Called for {@code Thread.yield} and {@code onSpinWait}. */
    public void spin() {
        if (observer) {
            throw new WouldWait();
        }
        spinning.hint();
        if (spinning.mustGiveWay()) {
            run.countStep(this);
            giveWayIfSpinning();
        }
    }

    /** Reads the clock for the code under test. A loop that watches it must let time pass. */
    public long readClock() {
        spinning.noteClockRead();
        if (!muted()) {
            giveWayIfSpinning();
        }
        return run.clock.now();
    }

    /** Called each time round any loop. One that {@code counts} does arithmetic, and so may end by itself. */
    public void loop(boolean counts) {
        spinning.round(counts);
        run.limits.countRound(this);
    }

    private void giveWayIfSpinning() {
        if (!spinning.mustGiveWay()) {
            return;
        }
        run.trace.remark(this, Action.SPIN, "spins");
        if (spinning.isInFirstTurn()
                && spinning.mayRunOut()
                && run.scheduler.anotherCanRun(this)
                && run.decide(this, Move.Kind.SPIN_ON, false)) {
            run.trace.remark(this, Action.SPIN_ON, "spins on, as no other thread gets a processor");
            spinning.startLongestTurn();
        } else {
            run.switchTo(this, run.scheduler.afterSpin(this));
        }
    }

    public void compareAndSetFailed() {
        retryStepsLeft = RETRY_STEPS;
    }

    /** Counts a step, and says whether it comes soon after a failed compare-and-set. */
    boolean countRetryStep() {
        return retryStepsLeft-- > 0;
    }

    public Site site() {
        return site;
    }

    public boolean ended() {
        return ended;
    }

    public @Nullable Wait waiting() {
        return waiting;
    }

    /** While muted, a fiber's operations are not steps, so nothing can cut in. */
    public void mute() {
        muted++;
    }

    public void unmute() {
        muted--;
    }

    public boolean muted() {
        return muted > 0 || (computing && isStillComputing());
    }

    /** The function may throw, and then no hook runs, so only the stack can tell. */
    private boolean isStillComputing() {
        computing = StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame ->
                        frame.getClassName().startsWith("java.util.") && COMPUTES.contains(frame.getMethodName())));
        return computing;
    }

    public void enter(Cell collection, boolean traverses) {
        inside = collection;
        if (traverses) {
            traversing = collection;
        }
    }

    /** Orders all that {@code other} has done so far before all that this fiber does next. */
    public void catchUpWith(Fiber other) {
        other.publishTo(clock);
    }

    void publishTo(VectorClock target) {
        target.include(clock);
        clock.tick(id);
    }

    boolean canRun() {
        return !ended && (waiting == null || wokenSpuriously || isOver(waiting));
    }

    public void wakeSpuriously() {
        wokenSpuriously = waiting != null && waiting.mayWakeSpuriously();
    }

    boolean isOver(Wait wait) {
        return wait.ready().getAsBoolean() || interrupts(wait) || run.clock.reached(wait.deadline());
    }

    boolean interrupts(Wait wait) {
        return wait.interruptible() && ((Identity) thread).interruptPending();
    }

    long deadline() {
        return waiting == null ? VirtualClock.NEVER : waiting.deadline();
    }
}
