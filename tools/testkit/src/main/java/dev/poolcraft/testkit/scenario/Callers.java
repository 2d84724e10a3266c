package dev.poolcraft.testkit.scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.race.Race;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one scenario. Starts them, lets them come to rest, and then sees each wait through to its end. Every
 * schedule runs all of this, so it uses loops where streams would add a twentieth to a search's time.
 */
final class Callers {
    /** How long a bystander keeps a lock: longer than any {@code tryLock} that means to give up would wait. */
    private static final Duration PAUSE = Duration.ofMinutes(1);

    /** A sleep of up to this length may be a back-off, so it is sat out before anyone is called stuck. */
    private static final Duration NAP = Duration.ofSeconds(5);

    /** More naps in a row than this are polling. */
    private static final int MOST_NAPS = 20;

    /** How late a timed wait may end, since rounding a time up is no fault. */
    private static final Duration LATENESS = Duration.ofSeconds(1);

    /** No scenario has so many waiters or tasks that one wait needs more releases than this. */
    private static final int MOST_RELEASES = 20;

    private static final Comparator<Caller> FIRST_TO_END =
            Comparator.comparing((Caller caller) -> !caller.current().timed).thenComparing(Caller::due);

    private final Race race;
    private final List<Caller> all = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private int pausing;
    private @Nullable Duration cameToRest;

    Callers(Race race) {
        this.race = race;
    }

    Caller start(List<Operation> operations, boolean atomic) {
        String name = operations.size() == 1 ? operations.get(0).name : "rival";
        names.add(name);
        int namesakes = Collections.frequency(names, name);
        Caller caller = new Caller(race, operations);
        all.add(caller);
        caller.start(namesakes == 1 ? name : name + " " + namesakes, atomic);
        return caller;
    }

    /** The longest waiter that may be sent a stray interrupt. */
    Optional<Caller> firstWaiter() {
        for (Caller caller : all) {
            if (!caller.isFinished() && caller.takesStrayInterrupts()) {
                return Optional.of(caller);
            }
        }
        return Optional.empty();
    }

    boolean wasInterrupted(Thread thread) {
        for (Caller caller : all) {
            if (caller.thread().equals(thread)) {
                return caller.wasInterrupted();
            }
        }
        return false;
    }

    /** Keeps a bystander where it is until every other thread has done what it can. */
    void pause() {
        pausing++;
        try {
            NANOSECONDS.sleep(PAUSE.toNanos());
        } catch (InterruptedException early) {
            Thread.currentThread().interrupt();
        }
        pausing--;
    }

    /** Waits until all is quiet, and checks that whoever has not finished has a reason to wait. */
    void settle() {
        race.awaitQuiet();
        if (all.size() == 1) {
            // With nobody to back off from, even a short sleep is a wait.
            all.get(0).checkAtRest();
        }
        for (int naps = 0; !unfinished().isEmpty(); naps++) {
            race.promise("A waiting thread sleeps until it is woken: it does not poll", naps < MOST_NAPS);
            boolean paused = pausing > 0;
            int wakeUps = wakeUps();
            race.advance(paused ? PAUSE : NAP);
            race.awaitQuiet();
            if (!paused && pausing == 0 && wakeUps() == wakeUps) {
                break;
            }
        }
        all.forEach(Caller::checkAtRest);
    }

    private int wakeUps() {
        int sum = 0;
        for (Caller caller : all) {
            sum += race.wakeUps(caller.thread());
        }
        return sum;
    }

    private List<Caller> unfinished() {
        List<Caller> unfinished = new ArrayList<>(all);
        unfinished.removeIf(Caller::isFinished);
        return unfinished;
    }

    /** Lets the timed waits run out, and then releases the others one by one. */
    void endAllWaits() throws Throwable {
        race.endExploring();
        cameToRest = race.elapsed();
        int releases = 0;
        for (List<Caller> waiters = unfinished(); !waiters.isEmpty(); waiters = unfinished()) {
            Caller waiter = Collections.min(waiters, FIRST_TO_END);
            if (waiter.current().timed) {
                letTimeRunOut(waiter);
            } else if (releases++ < MOST_RELEASES) {
                waiter.current().release.run();
            } else {
                waiter.failAsStuck(waiter.current().returnPromise);
            }
            settle();
        }
        all.forEach(Caller::checkInterruptFlag);
    }

    Duration sinceRest() {
        return cameToRest == null ? Duration.ZERO : race.elapsed().minus(cameToRest);
    }

    private void letTimeRunOut(Caller waiter) throws InterruptedException {
        String name = waiter.current().name;
        int finished = waiter.operationsFinished();
        Duration due = waiter.due();
        if (all.size() == 1) {
            // A wait that starts its time again when it is woken half-way will miss its deadline.
            NANOSECONDS.sleep(Layer.LIMIT.dividedBy(2).toNanos());
            race.wakeSpuriously(waiter.thread());
        }
        // Sleeping, unlike advancing the clock in one jump, stops at every deadline on the way.
        NANOSECONDS.sleep(due.plus(LATENESS).minus(race.elapsed()).toNanos());
        race.awaitQuiet();
        if (waiter.operationsFinished() == finished) {
            waiter.failAsStuck(name + " gives up at its deadline, however often it is woken before that");
        }
    }
}
