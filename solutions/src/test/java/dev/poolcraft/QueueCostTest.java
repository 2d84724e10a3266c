package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.LinkedQueue;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Looking into a pool's queue and taking tasks out of it cost no more than in the JDK, and mean the same. */
class QueueCostTest extends PoolFixture {
    private static final int MANY = 16_000;

    /** The bytes that the calling thread allocates are a measure of its work that does not depend on the clock. */
    private static long bytesAllocatedBy(Runnable chore) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        chore.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    private static final class Task implements Runnable {
        @Override
        public void run() {}
    }

    private List<ThreadPool> everyKindOfPool() {
        List<ThreadPool> pools = Stream.of(
                        small().queueCapacity(MANY),
                        small().queueCapacity(MANY).timing(),
                        small().queueCapacity(MANY).decorator(task -> task),
                        small().queueCapacity(MANY).priorities(),
                        ThreadPool.builder().threads(1).queue(new ArrayQueue<>(MANY)),
                        ThreadPool.builder().threads(1).queue(new LinkedQueue<>()))
                .map(PoolFixture::built)
                .collect(Collectors.toCollection(ArrayList::new));
        pools.add(built(scheduler()));
        pools.forEach(PoolFixture::occupy);
        return pools;
    }

    @Test
    void removingTheOldestTaskDoesNotTouchTheOthers() {
        for (ThreadPool pool : everyKindOfPool()) {
            IntStream.range(0, MANY).forEach(i -> pool.execute(new Task()));
            Runnable first = pool.getQueue().peek();
            pool.remove(pool.getQueue().peek()); // Links the lambdas.
            Runnable oldest = pool.getQueue().peek();

            assertThat(bytesAllocatedBy(() -> pool.remove(oldest))).isLessThan(MANY);
            assertThat(pool.getQueue().contains(first) || pool.getQueue().contains(oldest))
                    .isFalse();
        }
    }

    @Test
    void beginningAWalkCopiesNothing() {
        for (ThreadPool pool : everyKindOfPool()) {
            IntStream.range(0, MANY).forEach(i -> pool.execute(NOTHING));
            Runnable twoSteps =
                    () -> assertThat(pool.getQueue().stream().limit(2).count()).isEqualTo(2);
            twoSteps.run();

            assertThat(bytesAllocatedBy(twoSteps)).isLessThan(MANY);
        }
    }

    @Test
    void anIteratorEmptiesASchedulerInLinearTime() {
        ScheduledThreadPool pool = built(scheduler());
        // A search for each removal would take many minutes.
        IntStream.range(0, 200_000).forEach(i -> pool.schedule(NOTHING, 1, HOURS));
        for (Iterator<Runnable> each = pool.getQueue().iterator(); each.hasNext(); ) {
            each.next();
            each.remove();
        }
        assertThat(pool.getQueue().isEmpty()).isTrue();
    }

    @RaceTest(preemptions = 1)
    void theSizeIsNeverAboveTheBound(Race race) throws Exception {
        BlockingQueue<Runnable> queue = Pools.fixed(1, 1).getQueue();
        for (int i = 0; i < 130; i++) {
            queue.add(NOTHING);
            queue.remove(NOTHING);
        }
        queue.add(NOTHING);
        race.endSetUp();
        race.thread("worker", queue::poll);
        race.promise("The size is within the bound", queue.size() <= 1);
    }

    @Test
    void manyFixedRateTasksCatchUpInLinearTime() throws Exception {
        ScheduledThreadPool pool = built(scheduler());
        Random random = new Random(1);
        CountDownLatch runs = new CountDownLatch(600_000);
        pool.submit(() -> {
            // With a sorted insertion for each run, this would be quadratic.
            new Thread(() -> IntStream.range(0, 60_000)
                            .forEach(i -> pool.scheduleAtFixedRate(
                                    runs::countDown, 0, 1_000 + random.nextInt(9_000), MICROSECONDS)))
                    .start();
            waitUntil("all are scheduled", () -> pool.getQueue().size() == 60_000);
            pool.execute(NOTHING);
        });
        runs.await();
        assertThat(heard).isEmpty();
    }
}
