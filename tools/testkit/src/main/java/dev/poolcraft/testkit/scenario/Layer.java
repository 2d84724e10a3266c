package dev.poolcraft.testkit.scenario;

import dev.poolcraft.race.Race;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Some shared state, described once for all the steps that work on it: the states that it may start in, what threads
 * may do to it, and what must hold of it. {@link GeneratedScenarios} makes the race tests from that.
 *
 * <p>A subclass declares its start states and operations in its constructor. Each schedule gets a new instance, so
 * plain fields serve as bookkeeping. An operation's body makes the promises that are about one call; {@link #watch} and
 * {@link #checkAtEnd} make the rest. Promise only what a gap's Javadoc does, since any other answer is right too.
 */
public abstract class Layer {
    /** The time limit of every timed operation. It is no whole number of milliseconds, so that rounding shows. */
    public static final Duration LIMIT = Duration.ofHours(1).plusNanos(999_999);

    private static final int MANY_WAKE_UPS = 110;

    /** The explorer makes a thread give way once it has spun this often. */
    private static final int ROUNDS_TO_GIVE_WAY = 300;

    record Start(String words, Race.Action setUp, boolean hasRivals) {}

    /** The scenario that is being played. */
    protected final Race race;

    final List<Start> starts = new ArrayList<>();
    final List<Operation> operations = new ArrayList<>();
    final List<Operation> repeatedWinners = new ArrayList<>();
    final Callers callers;
    private final String step;
    private final int order;

    /** How many of the combinations of three operations are tried. A layer with rich state asks for more. */
    protected int draws = 40;

    /** Describes the layer as it is in one step, such as {@code 04.6}. */
    protected Layer(Race race, String step) {
        this.race = race;
        this.step = step;
        this.order = order(step);
        this.callers = new Callers(race);
    }

    /** Whether this is one of the given steps. */
    protected final boolean isStep(String... steps) {
        return Arrays.asList(steps).contains(step);
    }

    /** Whether the gaps of that step may be used: it is this one, or an earlier one. */
    protected final boolean reached(String other) {
        return order(other) <= order;
    }

    private static int order(String step) {
        return Integer.parseInt(step, 0, 2, 10) * 100 + Integer.parseInt(step, 3, step.length(), 10);
    }

    /** Declares a start state, in a sentence for the report. */
    protected final void start(String words, Race.Action setUp) {
        starts.add(new Start(words, setUp, true));
    }

    /** Declares a start state that is so long, or has so many threads, that each operation is just run once in it. */
    protected final void startWithoutRivals(String words, Race.Action setUp) {
        starts.add(new Start(words, setUp, false));
    }

    /** Declares an operation that is under test in the given step, a rival in later ones, and unused before. */
    protected final Operation gap(String ownStep, String name, Race.Action body) {
        Operation operation = new Operation(name, body).testedIf(isStep(ownStep));
        if (reached(ownStep)) {
            operations.add(operation);
        }
        return operation;
    }

    /** Declares what the rest of a pool may do meanwhile. It runs without being preempted. */
    protected final Operation rival(String name, Race.Action body) {
        Operation operation = new Operation(name, body);
        operation.atomic = true;
        operations.add(operation);
        return operation;
    }

    /**
     * Declares a rival that makes a change and, if it did, has a second thread undo it at any later step. A call that
     * reads twice can then see a value come and go: the ABA problem.
     */
    protected final Operation comesAndGoes(String name, BooleanSupplier change, Race.Action undo) {
        return rival(name, () -> {
            if (change.getAsBoolean()) {
                race.rival(name + " back", undo);
            }
        });
    }

    /** Declares a rival that holds the lock for a while and changes nothing. */
    protected final Operation bystander(Supplier<Lock> lock) {
        return bystander(pause -> holding(lock.get(), pause));
    }

    /** Runs the action while holding the lock. */
    public static void holding(Lock lock, Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }

    /** The same for a lock that is private: {@code holding} takes it somehow, and then runs its argument. */
    protected final Operation bystander(Consumer<Runnable> holding) {
        return rival("bystander", () -> holding.accept(callers::pause)).once();
    }

    /** Declares a rival that moves the clock on by {@link #LIMIT}, so that timed waits end at awkward moments. */
    protected final Operation timePasses() {
        return rival("clock", () -> race.advance(LIMIT)).once();
    }

    /** Declares a rival that cuts in before every step, so that a retry loop loses hundreds of races in a row. */
    protected final Operation keepsWinning(String name, Race.Action body) {
        Operation operation = new Operation(name, body);
        repeatedWinners.add(operation);
        return operation;
    }

    /** For a start state: starts a thread for each operation in turn, and lets it go as far as it can. */
    protected final void begin(Operation... waiting) {
        for (Operation operation : waiting) {
            callers.start(List.of(operation), true);
            callers.settle();
        }
    }

    /**
     * For a rival in the middle of its work: lets hours pass, as if it had lost its processor, while the others carry on.
     * It does not sleep, or a thread that rightly waits for it in short naps would take millions of them.
     */
    protected final void stallForHours() {
        for (int hour = 0; hour < 3; hour++) {
            for (int round = 0; round < ROUNDS_TO_GIVE_WAY; round++) {
                Thread.onSpinWait();
            }
            race.advance(Duration.ofHours(1));
        }
    }

    /** For a start state without rivals: wakes its waiters for nothing, more often than a loop with a bound would allow. */
    protected final void wakeManyTimes(Race.Action waking) throws Throwable {
        for (int round = 0; round < MANY_WAKE_UPS; round++) {
            waking.run();
            race.awaitQuiet();
        }
    }

    /** How long the clock has run, deadline by deadline, since the race came to rest. Zero until then. */
    protected final Duration sinceRest() {
        return callers.sinceRest();
    }

    /** Sends a stray interrupt to the thread that has waited longest, if any waits. */
    protected final void interruptFirstWaiter() {
        callers.firstWaiter().ifPresent(Caller::interrupt);
    }

    /** Whether the thread has been sent a stray interrupt. */
    protected final boolean wasInterrupted(Thread thread) {
        return callers.wasInterrupted(thread);
    }

    /** Promises that the calling thread holds no lock. Call it wherever the user's code would run. */
    protected final void promiseNoLock(String promise) {
        race.promise(promise, race.locksHeld() == 0);
    }

    /** Called once the start state is set up: the place for {@linkplain Race#invariant invariants}. */
    protected void watch() {}

    /** Called once every operation has returned. */
    protected void checkAtEnd() throws Exception {}
}
