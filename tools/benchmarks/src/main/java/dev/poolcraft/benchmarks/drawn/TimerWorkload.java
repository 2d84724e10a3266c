package dev.poolcraft.benchmarks.drawn;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.executor.internal.Deadline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;

/**
 * Each submitter schedules a burst of timers, beside some that are an hour off. A share of the burst are time-outs of up
 * to a minute, which it then cancels. The rest fire within a few milliseconds.
 */
record TimerWorkload(
        int submitters,
        int workers,
        int longTimers,
        int burst,
        int percentCancelled,
        int horizonMillis,
        boolean oneLength)
        implements Workload {

    /** A submitter waits for its oldest burst only once this many timers are pending, so the horizon is not the limit. */
    private static final int MOST_PENDING = 100_000;

    static TimerWorkload draw(SplittableRandom random) {
        return new TimerWorkload(
                Workload.oneOf(random, 1, 1, 2, 3),
                Workload.oneOf(random, 1, 2, 4),
                Workload.oneOf(random, 0, 1_000, 100_000),
                Workload.logUniform(random, 16, 50_000),
                Workload.oneOf(random, 0, 50, 90, 100),
                Workload.oneOf(random, 1, 3, 10),
                random.nextBoolean());
    }

    @Override
    public Kind kind() {
        return Kind.TIMERS;
    }

    @Override
    public Optional<Trial> on(Contender contender, double tokensANano) {
        return contender.scheduler(workers).map(Bursts::new);
    }

    @Override
    public String toString() {
        return "%d to %d, bursts of %,d, %d%% cancelled, %s%d ms, %,d distant"
                .formatted(
                        submitters,
                        workers,
                        burst,
                        percentCancelled,
                        oneLength ? "" : "up to ",
                        horizonMillis,
                        longTimers);
    }

    private final class Bursts implements Trial {
        private final Contender.Scheduler scheduler;

        Bursts(Contender.Scheduler scheduler) {
            this.scheduler = scheduler;
            SplittableRandom random = new SplittableRandom(0);
            for (int i = 0; i < longTimers; i++) {
                scheduler.schedule(() -> {}, HOURS.toNanos(1) + random.nextLong(HOURS.toNanos(1)));
            }
        }

        @Override
        public long submitUntil(Deadline end, SplittableRandom random) throws InterruptedException {
            int firing = burst - burst * percentCancelled / 100;
            Deque<CountDownLatch> pending = new ArrayDeque<>();
            long timers = 0;
            do {
                if ((long) pending.size() * burst > MOST_PENDING) {
                    pending.remove().await();
                }
                CountDownLatch fired = new CountDownLatch(firing);
                pending.add(fired);
                scheduleBurst(firing, fired::countDown, random);
                timers += burst;
            } while (!end.hasPassed());
            for (CountDownLatch fired : pending) {
                fired.await();
            }
            return timers;
        }

        private void scheduleBurst(int firing, Runnable task, SplittableRandom random) {
            List<Object> timeOuts = new ArrayList<>(burst - firing);
            long horizon = MILLISECONDS.toNanos(horizonMillis);
            for (long i = 0; i < burst; i++) {
                // This spreads the ones that fire evenly through the burst.
                if ((i + 1) * firing / burst > i * firing / burst) {
                    scheduler.schedule(task, oneLength ? horizon : random.nextLong(horizon));
                } else {
                    timeOuts.add(scheduler.schedule(
                            task, SECONDS.toNanos(30) + (oneLength ? 0 : random.nextLong(SECONDS.toNanos(30)))));
                }
            }
            timeOuts.forEach(scheduler::cancel);
        }

        @Override
        public void close() {
            scheduler.stop();
        }
    }
}
