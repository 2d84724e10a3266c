package dev.poolcraft.race;

import dev.poolcraft.race.run.CarrierThread;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * What a {@link RaceTest} uses to start threads, wait for them and state its promises.
 *
 * <p>The test's body is itself a thread, shown as "test". When it returns, the other threads run
 * until each has blocked or ended, and those still blocked (idle workers, say) are discarded, unless they
 * wait for one another's locks.
 */
public interface Race {

    /** The work of one thread. Whatever it throws fails the test. */
    @FunctionalInterface
    interface Action {
        void run() throws Throwable;
    }

    /** Whether the caller runs inside a schedule. For fixtures that serve plain tests too. */
    static boolean isExploring() {
        return Thread.currentThread() instanceof CarrierThread;
    }

    /** Starts a thread whose column in the report is headed {@code name}. */
    Thread thread(String name, Action action);

    /**
     * Like {@link #thread}, for a thread that is never preempted: it keeps the processor until it blocks, spins or
     * ends. Use it for code that is trusted, to make the search several times smaller.
     */
    Thread rival(String name, Action action);

    /**
     * Adds a schedule in which a rival wins race after race: it runs {@code action} before each step that another
     * thread, other than the body, takes on an atomic, a volatile or a concurrent collection. That wears out a bounded
     * retry, and an action that undoes itself on every second call shows the ABA problem. In all other schedules
     * the action never runs. If it can block, call {@link #awaitQuiet} before looking at the result.
     *
     * @param rounds the most times that the action runs, up to 10,000
     */
    void keepsWinning(String name, int rounds, Action action);

    /**
     * Returns a number from 0 to {@code variants - 1}. The search tries each, at no cost in preemptions and even
     * during set-up, so one test can cover many start states or operations. Choose before starting threads.
     */
    int choose(int variants);

    /** Gives the report a sentence that says which variant this is. */
    void given(String sentence);

    /** Waits for these threads to end. If they never can, the test fails. */
    void await(Thread... threads);

    /** Waits for every thread started by {@link #thread}, but not for those that the code under test made. */
    void awaitAll();

    /**
     * Waits until every other thread has blocked or ended, without moving the clock. A thread in a
     * timed wait counts as blocked, so this finds the lost wake-up that a time-out would hide.
     */
    void awaitQuiet();

    /**
     * Says that everything so far was set-up: it runs in one fixed order and is left out of the report.
     * Without this call the whole body is explored. Call it at most once.
     */
    void endSetUp();

    /**
     * Says that the race is over: the rest runs in one fixed order, and its promises are still checked. Use it before a
     * long wind-down, whose own interleavings would multiply the schedules.
     */
    void endExploring();

    /**
     * Fails the test unless {@code kept}. Works from any thread, even inside a task whose future would
     * swallow an {@code AssertionError}.
     *
     * @param promise a plain sentence, such as "A task runs at most once"; the report ends with it
     */
    void promise(String promise, boolean kept);

    /**
     * From now on checks {@code holds} between any two steps of any thread. It must change nothing that the
     * threads use. It may take a lock, and is skipped while another thread holds that lock.
     */
    void invariant(String promise, BooleanSupplier holds);

    /** Names the promise that breaks if, from now on, the scenario deadlocks or spins for ever. */
    void mustFinish(String promise);

    /**
     * Adds a row with these words to the report, and lets another thread cut in just before it. Put one
     * inside a task that would otherwise be over in a single step.
     */
    void step(String words);

    /**
     * Moves the virtual clock on. Threads whose timed waits are now over can run again, and race with
     * the caller. Otherwise the clock moves only when no thread can get on without it.
     */
    void advance(Duration time);

    /** How far the virtual clock has moved since the body began. */
    Duration elapsed();

    /**
     * From now on also explores the next timed wait running out at any step, as it does when the other
     * threads are slow. That moves the clock, and counts as one preemption. The body's own waits are
     * never cut short.
     */
    void letTimeoutsFireAnytime();

    /**
     * Says that the code under test is meant to sleep or time out. Without this, a scenario that never mentions time
     * fails if it can finish only because a wait runs out, since that is polling or a lost wake-up.
     */
    void letTimePass();

    /** How many of this thread's sleeps and timed waits have run out. A thread that polls has many. */
    int wakeUps(Thread thread);

    /**
     * Ends the thread's present wait for no reason, if the JDK allows that. The search does so by itself only at the
     * start of a wait, which cannot show whether a timed wait then starts its time again.
     */
    void wakeSpuriously(Thread thread);

    /**
     * How many monitors and JDK locks the calling thread holds, other than these. Call it in a callback, to promise
     * that foreign code runs with no lock held.
     */
    int locksHeld(Object... except);

    /**
     * From now on also explores each untimed {@code tryLock} of a JDK lock failing, as when a thread outside the
     * scenario holds the lock for a moment. That counts as one preemption.
     */
    void letBystandersHoldLocks();

    /**
     * From now on also explores this thread being interrupted at each of its waits. The first interrupt is free, and
     * each further one counts as a preemption.
     */
    void letInterruptsStray(Thread thread);

    /** How many interrupts {@link #letInterruptsStray} has sent this thread. */
    int strayInterrupts(Thread thread);

    /**
     * From now on, an exception that ends a thread made with {@code new Thread}, such as a pool's worker, goes to the
     * returned list. Without this it fails the test, unless the thread has a handler. A failed assertion always does.
     */
    List<Throwable> expectUncaught();

    /**
     * From now on also explores an {@link InjectedFault} being thrown at each allocation in turn, one in a run: in the
     * code under test, in the JDK collections, locks and queues that it calls, and at each {@link #faultPoint}. The
     * scenario's own allocations never fail. A fault counts as one preemption, and any thread but the body may die of
     * it. Needs {@code @RaceTest(faults = true)}.
     */
    void startFaults(FaultOption... options);

    /** From now on every allocation succeeds. */
    void stopFaults();

    /** Counts as an allocation of the code under test. Call it in a callback that should be made to fail. */
    void faultPoint();

    /** Whether a fault has been thrown in this run. */
    boolean faultInjected();

    /**
     * Accepts unsynchronised access to one plain field, such as {@code "Worker.completedTasks"}, whose
     * race is deliberate. Its interleavings are still explored.
     */
    void tolerateDataRace(String field);
}
