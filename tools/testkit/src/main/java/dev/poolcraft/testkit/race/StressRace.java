package dev.poolcraft.testkit.race;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Assumptions;

/**
 * Runs a scenario the usual way, over and over on real threads, to show how little that finds. It reads
 * "blocked" from {@code Thread.getState} and "deadlocked" from a time-out, so it is a yardstick and never
 * a verdict.
 */
final class StressRace implements Race {

    private static final Duration HANG = Duration.ofSeconds(2);

    /** A woken thread reads as waiting until it gets a core, so one look is not enough. */
    private static final int QUIET_LOOKS = 3;

    private static final long LOOK_EVERY_NANOS = 50_000;

    private final ThreadGroup group;
    private final Set<Thread> leftOver;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final Map<String, BooleanSupplier> invariants = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    private volatile String livenessPromise = "Every thread finishes what it started";

    private StressRace(ThreadGroup group) {
        this.group = group;
        this.leftOver = Set.copyOf(liveThreads());
    }

    static void loop(Scenario scenario, Duration time) throws InterruptedException {
        ThreadGroup group = new ThreadGroup("race-stress");
        long deadline = System.nanoTime() + time.toNanos();
        int round = 0;
        do {
            new StressRace(group).play(scenario, ++round);
        } while (deadline - System.nanoTime() > 0);
    }

    private void play(Scenario scenario, int round) throws InterruptedException {
        start("test", () -> {
            scenario.run(this);
            outcome.complete(true);
        });
        try {
            boolean ranToItsEnd = outcome.get(HANG.toMillis(), TimeUnit.MILLISECONDS);
            Assumptions.assumeTrue(ranToItsEnd, "This scenario needs the virtual clock");
        } catch (ExecutionException e) {
            throw new AssertionError("Stress round " + round + " failed: " + e.getCause(), e);
        } catch (TimeoutException e) {
            throw new AssertionError("Stress round " + round + " hung: " + livenessPromise, e);
        } finally {
            liveThreads().stream().filter(thread -> !leftOver.contains(thread)).forEach(Thread::interrupt);
        }
    }

    private Thread start(String name, Action action) {
        Runnable work = () -> {
            try {
                action.run();
                checkInvariants();
            } catch (Throwable thrown) {
                outcome.completeExceptionally(thrown);
            }
        };
        Thread thread = new Thread(group, work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    private List<Thread> liveThreads() {
        Thread[] live = new Thread[group.activeCount() + 16];
        return Arrays.asList(live).subList(0, group.enumerate(live));
    }

    private void checkInvariants() {
        invariants.forEach((promise, holds) -> promise(promise, holds.getAsBoolean()));
    }

    @Override
    public Thread thread(String name, Action action) {
        Thread thread = start(name, action);
        threads.add(thread);
        return thread;
    }

    @Override
    public void await(Thread... awaited) {
        try {
            for (Thread thread : awaited) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException("The round is over", e);
        }
        checkInvariants();
    }

    @Override
    public void awaitAll() {
        await(threads.toArray(Thread[]::new));
    }

    @Override
    public void awaitQuiet() {
        int quietLooks = 0;
        while (quietLooks < QUIET_LOOKS && !outcome.isDone()) {
            LockSupport.parkNanos(LOOK_EVERY_NANOS);
            boolean quiet = liveThreads().stream()
                    .filter(thread -> thread != Thread.currentThread() && !leftOver.contains(thread))
                    .noneMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
            quietLooks = quiet ? quietLooks + 1 : 0;
        }
        checkInvariants();
    }

    @Override
    public void endSetUp() {
        // Real threads are never held to one order, so there is nothing to switch on.
    }

    @Override
    public void promise(String promise, boolean kept) {
        if (!kept) {
            outcome.completeExceptionally(new AssertionError(promise));
        }
    }

    @Override
    public void invariant(String promise, BooleanSupplier holds) {
        invariants.put(promise, holds);
    }

    @Override
    public void mustFinish(String promise) {
        livenessPromise = promise;
    }

    @Override
    public void step(String words) {
        checkInvariants();
    }

    @Override
    public void advance(Duration time) {
        outcome.complete(false);
    }

    @Override
    public Duration elapsed() {
        outcome.complete(false);
        return Duration.ZERO;
    }

    @Override
    public void letTimeoutsFireAnytime() {
        outcome.complete(false);
    }

    @Override
    public void tolerateDataRace(String field) {
        // A stress loop cannot see data races.
    }
}
