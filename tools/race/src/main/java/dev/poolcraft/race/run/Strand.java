package dev.poolcraft.race.run;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thread of the scenario, as the scheduler sees it. A {@link CarrierThread} runs it. */
public final class Strand {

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
    final Spinning spinning = new Spinning();
    final Runnable work;

    /** True of the strand that evaluates invariants, which must leave no mark. */
    final boolean observer;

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
    public boolean uninterrupted;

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

    Strand(Run run, int id, String name, Thread thread, Runnable work, boolean observer) {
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

    /** The caller's strand. Once its run is over this throws, which is how threads are discarded. */
    public static Strand current() {
        Strand strand = evenIfDiscarded();
        strand.run.throwIfOver();
        return strand;
    }

    public static Strand evenIfDiscarded() {
        if (Thread.currentThread() instanceof CarrierThread carrier && carrier.strand != null) {
            return carrier.strand;
        }
        throw new UnsupportedOperationException("The race explorer cannot model the thread \""
                + Thread.currentThread().getName() + "\", which a library started.");
    }

    /** The caller's strand, if it is in a traced run that is still going. */
    public static @Nullable Strand traced() {
        // Called at every line, and nearly always in a search, where no run is traced.
        return Run.tracedRuns == 0 ? null : findTraced();
    }

    private static @Nullable Strand findTraced() {
        Strand strand = Thread.currentThread() instanceof CarrierThread carrier ? carrier.strand : null;
        return strand != null && strand.run.trace.on() && !strand.run.over() ? strand : null;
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

    public boolean observer() {
        return observer;
    }

    /** While muted, a strand's operations are not steps, so nothing can cut in. */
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

    public void compareAndSetFailed() {
        retryStepsLeft = RETRY_STEPS;
    }

    /** Counts a step, and says whether it comes soon after a failed compare-and-set. */
    boolean countRetryStep() {
        return retryStepsLeft-- > 0;
    }

    /** Orders all that {@code other} has done so far before all that this strand does next. */
    public void catchUpWith(Strand other) {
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
