package dev.poolcraft.race;

import dev.poolcraft.race.run.Run;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * Runs a scenario the usual way, over and over on real threads, to show how little that finds. It reads
 * "blocked" from {@code Thread.getState} and "deadlocked" from a time-out, so it is a yardstick and never
 * a verdict.
 */
final class StressRace implements Race {

    private static final Duration HANG = Duration.ofSeconds(2);
    private static final Duration STANDSTILL = Duration.ofMillis(200);

    /** A woken thread reads as waiting until it gets a core, so one look is not enough. */
    private static final int QUIET_LOOKS = 3;

    private static final long LOOK_EVERY_NANOS = 50_000;

    private static final long SECOND_LOOK_MILLIS = 50;

    private final ThreadGroup group;
    private final List<Throwable> uncaught;
    private final Set<Thread> leftOver;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final Map<String, BooleanSupplier> invariants = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();
    private volatile String livenessPromise = Run.DEFAULT_LIVENESS_PROMISE;

    /** The threads that looked blocked at the last {@link #awaitQuiet}, until the scenario moves on from there. */
    private volatile Map<Thread, Long> cpuTimesWhenQuiet = Map.of();

    private StressRace(ThreadGroup group, List<Throwable> uncaught) {
        this.group = group;
        this.uncaught = uncaught;
        this.leftOver = Set.copyOf(liveThreads());
    }

    static void loop(RaceMethod scenario, Duration time) throws InterruptedException {
        List<Throwable> uncaught = new CopyOnWriteArrayList<>();
        ThreadGroup group = new ThreadGroup("race-stress") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                uncaught.add(thrown);
            }
        };
        long deadline = System.nanoTime() + time.toNanos();
        int round = 0;
        do {
            uncaught.clear();
            new StressRace(group, uncaught).play(scenario, ++round);
        } while (deadline - System.nanoTime() > 0);
    }

    private void play(RaceMethod scenario, int round) throws InterruptedException {
        start("test", () -> {
            scenario.run(this);
            outcome.complete(true);
        });
        try {
            Assumptions.assumeTrue(runsToItsEnd(), "This scenario needs the virtual clock");
        } catch (ExecutionException e) {
            if (wasReallyQuiet()) {
                throw new AssertionError("Stress round " + round + " failed: " + e.getCause(), e);
            }
        } catch (TimeoutException e) {
            throw new AssertionError("Stress round " + round + " hung: " + livenessPromise, e);
        } finally {
            outcome.cancel(false);
            otherThreads().forEach(Thread::interrupt);
        }
    }

    /** False if the scenario uses the virtual clock, or stands where that clock would jump to the next deadline. */
    private boolean runsToItsEnd() throws InterruptedException, ExecutionException, TimeoutException {
        try {
            return outcome.get(STANDSTILL.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException slow) {
            List<Thread.State> states = otherThreads().map(Thread::getState).toList();
            boolean awaitsDeadline =
                    states.contains(Thread.State.TIMED_WAITING) && !states.contains(Thread.State.RUNNABLE);
            return !awaitsDeadline && outcome.get(HANG.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** If a thread that looked blocked has run since, the scenario checked too early and the round is void. */
    private boolean wasReallyQuiet() throws InterruptedException {
        Map<Thread, Long> before = cpuTimesWhenQuiet;
        Thread.sleep(SECOND_LOOK_MILLIS);
        return before.equals(cpuTimes(before.keySet().stream()));
    }

    @SuppressWarnings("deprecation") // Thread.threadId() needs Java 19.
    private static Map<Thread, Long> cpuTimes(Stream<Thread> threads) {
        return threads.collect(Collectors.toMap(
                thread -> thread, thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())));
    }

    private Stream<Thread> otherThreads() {
        return liveThreads().stream().filter(thread -> thread != Thread.currentThread() && !leftOver.contains(thread));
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
        cpuTimesWhenQuiet = Map.of();
        Thread thread = start(name, action);
        threads.add(thread);
        return thread;
    }

    @Override
    public Thread rival(String name, Action action) {
        return thread(name, action);
    }

    @Override
    public int choose(int variants) {
        return ThreadLocalRandom.current().nextInt(variants);
    }

    @Override
    public void wakeSpuriously(Thread thread) {
        LockSupport.unpark(thread);
    }

    @Override
    public List<Throwable> expectUncaught() {
        return uncaught;
    }

    @Override
    public void await(Thread... awaited) {
        // As under the explorer, an interrupt is kept for the scenario to find.
        boolean interrupted = false;
        for (Thread thread : awaited) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    if (outcome.isDone()) {
                        throw new IllegalStateException("The round is over", e);
                    }
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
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
            boolean quiet = otherThreads().noneMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
            quietLooks = quiet ? quietLooks + 1 : 0;
        }
        cpuTimesWhenQuiet = cpuTimes(otherThreads());
        checkInvariants();
    }

    @Override
    public void endSetUp() {
        cpuTimesWhenQuiet = Map.of();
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

    // The rest needs a scheduler, rewritten code or a report. What is not known gets the benefit of the doubt.

    @Override
    public void keepsWinning(String name, int rounds, Action action) {}

    @Override
    public void given(String sentence) {}

    @Override
    public void endExploring() {}

    @Override
    public void letTimePass() {}

    @Override
    public void letBystandersHoldLocks() {}

    @Override
    public void letInterruptsStray(Thread thread) {}

    @Override
    public void tolerateDataRace(String field) {}

    @Override
    public void startFaults(FaultOption... options) {}

    @Override
    public void stopFaults() {}

    @Override
    public void faultPoint() {}

    @Override
    public boolean faultInjected() {
        return false;
    }

    @Override
    public int wakeUps(Thread thread) {
        return 0;
    }

    @Override
    public int locksHeld(Object... except) {
        return 0;
    }

    @Override
    public int strayInterrupts(Thread thread) {
        return 0;
    }
}
