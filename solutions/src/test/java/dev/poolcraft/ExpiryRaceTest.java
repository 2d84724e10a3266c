package dev.poolcraft;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;

/** Surplus threads expire under a trickle of tasks, on a virtual clock. */
class ExpiryRaceTest extends ConcurrencyFixture {
    private static final Duration KEEP_ALIVE = Duration.ofMinutes(1);

    private static void promiseExpiryUnderATrickle(Race race, ThreadPool pool) {
        pool.prestartAllCoreThreads();
        race.awaitQuiet();
        // Taken in turn, each of the 20 would have a task every 20 seconds.
        for (int second = 0; second < 2 * KEEP_ALIVE.toSeconds(); second++) {
            pool.execute(() -> {});
            race.awaitQuiet();
            race.advance(Duration.ofSeconds(1));
            race.awaitQuiet();
            race.promise("None leaves early", second >= KEEP_ALIVE.toSeconds() - 2 || pool.getPoolSize() == 20);
        }
        race.endSetUp();
        race.promise("One thread serves a trickle, but the pool has " + pool.getPoolSize(), pool.getPoolSize() == 1);
    }

    @RaceTest
    void surplusThreadsExpireAboveTheCoreSize(Race race) {
        ThreadPool pool = new ThreadPool(20, 20, KEEP_ALIVE.toSeconds(), SECONDS, new LinkedBlockingQueue<>());
        pool.prestartAllCoreThreads();
        pool.setCorePoolSize(1);
        promiseExpiryUnderATrickle(race, pool);
    }

    @RaceTest
    void surplusThreadsExpireWithAQueueThatWakesThemInTurn(Race race) {
        PoolBuilder<?> builder = ThreadPool.builder().queue(new LinkedBlockingQueue<>());
        promiseExpiryUnderATrickle(race, withTwentyThreadsThatTimeOut(builder));
    }

    @RaceTest
    void surplusThreadsExpireInAScheduler(Race race) {
        promiseExpiryUnderATrickle(race, withTwentyThreadsThatTimeOut(ScheduledThreadPool.builder()));
    }

    private static ThreadPool withTwentyThreadsThatTimeOut(PoolBuilder<?> builder) {
        return builder.threads(20).keepAlive(KEEP_ALIVE).coreThreadsTimeOut().build();
    }
}
