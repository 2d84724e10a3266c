package dev.poolcraft.race.model;

import static dev.poolcraft.race.trace.Action.OTHER_REMARK;

import dev.poolcraft.race.FaultOption;
import dev.poolcraft.race.InjectedFault;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.run.Halt;
import dev.poolcraft.race.run.Run;
import dev.poolcraft.race.run.Site;
import dev.poolcraft.race.run.Wait;
import dev.poolcraft.race.schedule.Branches;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The {@link Race} of one explored schedule. */
public final class ScheduledRace implements Race {

    private static final int MOST_WINS = 10_000;

    private final Run run;
    private final List<Thread> threads = new ArrayList<>();

    private ScheduledRace(Run run) {
        this.run = run;
    }

    /** Plays {@code body} as the first fiber of {@code run}, on the calling carrier. */
    public static void play(Run run, Body body) {
        ScheduledRace race = new ScheduledRace(run);
        Action whole = () -> {
            run.program.statics.restore(Fiber.current());
            body.run(race);
            race.awaitQuiet();
            if (LockCycles.exist(run)) {
                throw run.deadlock();
            }
        };
        race.newThread("test", whole).addTo(run, "test");
        run.trace.state.lookWith(Probes::of);
        run.play();
    }

    /** A race test's method, with the making of its instance. */
    @FunctionalInterface
    public interface Body {
        void run(Race race) throws Throwable;
    }

    private ModelThread newThread(String name, Action action) {
        Runnable work = () -> {
            try {
                action.run();
            } catch (Throwable thrown) {
                if (!InjectedFault.caused(thrown) || Fiber.current().id == 0) {
                    throw run.fail(Halt.thrown(thrown));
                }
            }
        };
        return ModelThread.ofScenario(work, name);
    }

    @Override
    public Thread thread(String name, Action action) {
        ModelThread thread = newThread(name, action);
        thread.startAs(name);
        threads.add(thread);
        return thread;
    }

    @Override
    public Thread rival(String name, Action action) {
        Thread rival = thread(name, action);
        fiberOf(rival).neverPreempted = true;
        return rival;
    }

    @Override
    public void keepsWinning(String name, int rounds, Action action) {
        requireWithin("rounds", rounds, MOST_WINS);
        if (run.winner.isWanted()) {
            ModelThread winner = newThread(name, () -> {
                for (int round = 0; round < rounds; round++) {
                    action.run();
                    run.winner.awaitNextRound(Fiber.current(), round == rounds - 1);
                }
            });
            winner.startAs(name);
            run.winner.appoint(winner.fiber());
        }
    }

    @Override
    public int choose(int variants) {
        requireWithin("variants", variants, Branches.OPERANDS);
        return Fiber.current().run.choose(variants);
    }

    private static void requireWithin(String name, int value, int most) {
        if (value < 1 || value > most) {
            throw new IllegalArgumentException(name + " must be from 1 to " + most + ", not " + value);
        }
    }

    @Override
    public void given(String sentence) {
        run.givens.add(sentence);
    }

    @Override
    public int locksHeld(Object... except) {
        return ModelThread.current().locks.countExcept(except);
    }

    @Override
    public int wakeUps(Thread thread) {
        return fiberOf(thread).timeouts;
    }

    @Override
    public void wakeSpuriously(Thread thread) {
        fiberOf(thread).wakeSpuriously();
    }

    @Override
    public void letBystandersHoldLocks() {
        run.hasBystanders = true;
    }

    @Override
    public void letInterruptsStray(Thread thread) {
        fiberOf(thread).exposedToInterrupts = true;
    }

    @Override
    public int strayInterrupts(Thread thread) {
        return fiberOf(thread).strayInterrupts;
    }

    private static Fiber fiberOf(Thread thread) {
        return ModelThread.of(thread).fiber();
    }

    @Override
    public List<Throwable> expectUncaught() {
        if (run.uncaught == null) {
            run.uncaught = new ArrayList<>();
        }
        return Collections.unmodifiableList(run.uncaught);
    }

    @Override
    public void startFaults(FaultOption... options) {
        run.faults.start(options);
    }

    @Override
    public void stopFaults() {
        run.faults.stop();
    }

    @Override
    public void faultPoint() {
        FaultHooks.allocate(false);
    }

    @Override
    public boolean faultInjected() {
        return run.faults.injected();
    }

    @Override
    public void letTimePass() {
        run.polling.allow();
    }

    @Override
    public void await(Thread... awaited) {
        List<ModelThread> targets = Arrays.stream(awaited).map(ModelThread::of).toList();
        Fiber.current().blockUnseen(Wait.until(() -> noneRunning(targets)));
        // Seeing that a thread has ended orders all that it did before what the caller does next.
        targets.forEach(ModelThread::getState);
    }

    private static boolean noneRunning(List<ModelThread> threads) {
        for (ModelThread thread : threads) {
            if (thread.running()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void awaitAll() {
        await(threads.toArray(Thread[]::new));
    }

    @Override
    public void awaitQuiet() {
        Fiber.current().awaitQuiet();
    }

    @Override
    public void endSetUp() {
        Fiber.current().run.endSetUp();
    }

    @Override
    public void endExploring() {
        Fiber.current().run.endExploring();
    }

    @Override
    public void promise(String promise, boolean kept) {
        if (!kept) {
            throw run.fail(new Halt(Halt.Kind.BROKEN_PROMISE, promise, new AssertionError(promise)));
        }
    }

    @Override
    public void invariant(String promise, BooleanSupplier holds) {
        Fiber.current().run.invariants.add(promise, holds, () -> ModelThread.ofScenario(() -> {}, "invariant"));
    }

    @Override
    public void mustFinish(String promise) {
        Fiber.current().run.mustFinish(promise);
    }

    @Override
    public void step(String words) {
        Fiber fiber = Fiber.current();
        fiber.step(Site.NONE, Branches.OPEN);
        run.trace.remark(fiber, OTHER_REMARK, words);
    }

    @Override
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("The clock cannot go back by " + time.negated());
        }
        // Scenarios do this in every run, and only a traced one needs the words.
        step(
                run.trace.on()
                        ? "the clock moves on by "
                                + time.toString().substring(2).toLowerCase(Locale.ROOT)
                        : "");
        run.clock.advanceTo(run.clock.deadlineIn(TimeUnit.NANOSECONDS.convert(time)));
    }

    @Override
    public Duration elapsed() {
        return Duration.ofNanos(run.clock.now());
    }

    @Override
    public void letTimeoutsFireAnytime() {
        Fiber.current().run.letTimeoutsFireAnytime();
    }

    @Override
    public void tolerateDataRace(String field) {
        Fiber.current().run.memory.tolerate(field);
    }
}
