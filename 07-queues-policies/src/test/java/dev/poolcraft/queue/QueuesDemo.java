package dev.poolcraft.queue;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.NamedThreadFactory;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.shutdown.PoolCore;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;

/** A pool and a scheduler in which every part, down to the queue, is yours. */
public final class QueuesDemo {
    private static final int TIMERS = 200_000;

    private QueuesDemo() {}

    public static void main(String[] args) throws Exception {
        run(System.out, TIMERS);
    }

    static void run(PrintStream out, int timers) throws Exception {
        out.println("Six tasks meet one busy worker and a queue of two:");
        for (RejectionPolicy policy :
                List.of(new AbortPolicy(), new DiscardPolicy(), new DiscardOldestPolicy(), new CallerRunsPolicy())) {
            out.printf("  %-20s ran %s%n", policy.getClass().getSimpleName(), overload(policy));
        }
        out.println("The same pool with a delay queue:");
        try (MiniScheduler scheduler = new MiniScheduler(2, 2)) {
            CountDownLatch ticks = new CountDownLatch(3);
            scheduler.every(20, ticks::countDown);
            scheduler
                    .after(100, () -> out.println("  an alarm rang after 100 ms"))
                    .get();
            ticks.await();
            out.println("  a periodic task ticked meanwhile");
            out.printf("  %,d timers were set and rang, at %,d a second%n", timers, timersPerSecond(scheduler, timers));
        }
    }

    /** Returns the numbers of the tasks that ran, in the order in which they did, and what the submitter saw. */
    private static String overload(RejectionPolicy policy) {
        List<Integer> ran = new CopyOnWriteArrayList<>();
        String told = "";
        TaskFuture<Void> allSubmitted = new TaskFuture<>(() -> null);
        try (PoolCore pool = new PoolCore(
                new PoolLimits(1, 1, 0, false), new ArrayQueue<>(2), new NamedThreadFactory("demo"), policy)) {
            pool.submit(() -> allSubmitted.get());
            try {
                IntStream.rangeClosed(1, 6).forEach(number -> pool.execute(() -> ran.add(number)));
            } catch (RejectedExecutionException refused) {
                told = ", and the submitter got an exception";
            } finally {
                allSubmitted.run();
            }
        }
        return ran + told;
    }

    private static long timersPerSecond(MiniScheduler scheduler, int timers) throws InterruptedException {
        CountDownLatch rung = new CountDownLatch(timers);
        long start = System.nanoTime();
        for (int i = 0; i < timers; i++) {
            scheduler.after(i % 2, rung::countDown);
        }
        rung.await();
        return SECONDS.toNanos(timers) / (System.nanoTime() - start);
    }
}
