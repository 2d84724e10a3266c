package dev.poolcraft.soak;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.Pools;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.executor.internal.Deadline;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;

/**
 * Puts pool after pool through a {@link Round}. The seed fixes what each thread does, though not how they interleave.
 * Beside them run a pool and a scheduler that last throughout, in which a leak would build up.
 */
final class Soak implements AutoCloseable {
    private static final List<Setup> SETUPS = Setup.all();
    private static final long ALLOWED_HEAP_GROWTH = 2 << 20;

    private final long seed;
    private final ThreadPool lastingPool = Pools.fixed(2, Pools.UNBOUNDED);
    private final ScheduledThreadPool lastingScheduler = Pools.scheduled(1);
    private final Map<Fate, Long> fates = new EnumMap<>(Fate.class);
    private long rounds;

    Soak(long seed) {
        this.seed = seed;
    }

    /** Arguments: the seed, the least seconds to run for, and the least tasks to submit. */
    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        Deadline enough = Deadline.after(Long.parseLong(args[1]), SECONDS);
        try (Soak soak = new Soak(Long.parseLong(args[0]))) {
            soak.playEverySetup(2_000);
            long first = liveHeap();
            long highest = first;
            do {
                soak.playEverySetup(2_000);
                highest = Math.max(highest, liveHeap());
                assertThat(highest - first).as("growth of the live heap").isLessThan(ALLOWED_HEAP_GROWTH);
            } while (!enough.hasPassed() || soak.tasks() < Long.parseLong(args[2]));
            System.out.printf(
                    Locale.ROOT,
                    "Seed %d: %,d tasks in %,d pools of %d kinds, %d s. Live heap %,d KB at first, %,d KB at most.%n%s%n",
                    soak.seed,
                    soak.tasks(),
                    soak.rounds,
                    SETUPS.size(),
                    NANOSECONDS.toSeconds(System.nanoTime() - start),
                    first >> 10,
                    highest >> 10,
                    soak.fates);
        }
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    void playEverySetup(int tasksEach) throws InterruptedException {
        for (Setup setup : SETUPS) {
            try {
                new Round(setup, new SplittableRandom(seed + rounds))
                        .play(tasksEach)
                        .forEach(fate -> fates.merge(fate, 1L, Long::sum));
            } catch (AssertionError | RuntimeException broken) {
                throw new AssertionError("Seed " + seed + ", round " + rounds + ", " + setup + ": " + broken, broken);
            }
            rounds++;
            exerciseLastingPools(tasksEach / 10);
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("soak-")) {
                thread.join(20_000);
                assertThat(thread.isAlive())
                        .as(thread.getName() + " outlives its pool")
                        .isFalse();
            }
        }
    }

    private void exerciseLastingPools(int tasks) throws InterruptedException {
        Callable<Boolean> setAndCancelATimeout =
                () -> lastingScheduler.schedule(() -> {}, 1, HOURS).cancel(false);
        lastingPool.invokeAll(Collections.nCopies(tasks, setAndCancelATimeout));
        assertThat(lastingScheduler.getQueue()).isEmpty();
    }

    Map<Fate, Long> fates() {
        return fates;
    }

    private long tasks() {
        return fates.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public void close() {
        lastingPool.shutdownNow();
        lastingScheduler.shutdownNow();
    }
}
