package dev.poolcraft;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.race.Race;
import dev.poolcraft.testkit.race.RaceTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Growth and expiry in every interleaving, and on a virtual clock. */
class GrowthRaceTest extends ConcurrencyFixture {
    private static final Duration KEEP_ALIVE = Duration.ofMinutes(1);

    private final Semaphore never = new Semaphore(0);
    private int started;

    private static ThreadPool threadsFirstWithOneIdleWorker(Race race, int core, int maximum) {
        ThreadPool pool = ThreadPool.builder()
                .threads(core, maximum)
                .keepAlive(KEEP_ALIVE)
                .queue(new LinkedBlockingQueue<>())
                .growth(Growth.THREADS_FIRST)
                .build();
        pool.execute(() -> {});
        race.awaitQuiet();
        return pool;
    }

    private void block() {
        started++;
        never.acquireUninterruptibly();
    }

    @RaceTest(schedules = 500)
    void twoSubmittersCountOnTheSameIdleWorker(Race race) {
        ThreadPool pool = threadsFirstWithOneIdleWorker(race, 1, 2);
        race.endSetUp();
        race.thread("first", () -> pool.execute(this::block));
        race.thread("second", () -> pool.execute(this::block));
        race.awaitQuiet();
        race.promise("Below the maximum, no task waits", started == 2);
    }

    @RaceTest(schedules = 500)
    void aWorkerHasATaskButStillCountsAsIdle(Race race) {
        ThreadPool pool = threadsFirstWithOneIdleWorker(race, 0, 2);
        race.endSetUp();
        pool.execute(this::block);
        pool.execute(this::block);
        race.awaitQuiet();
        race.promise("Below the maximum, no task waits", started == 2);
    }

    @RaceTest(schedules = 500)
    void theIdleWorkerExpiresAsATaskArrives(Race race) {
        ThreadPool pool = threadsFirstWithOneIdleWorker(race, 1, 2);
        pool.execute(this::block);
        race.awaitQuiet();
        pool.execute(() -> {});
        race.awaitQuiet();
        race.endSetUp();
        race.thread("submitter", () -> pool.execute(this::block));
        race.advance(KEEP_ALIVE);
        race.awaitQuiet();
        race.promise("Below the maximum, no task waits", started == 2);
    }

    @RaceTest(schedules = 500)
    void aSinglePoolKeepsItsOrderAcrossACrash(Race race) {
        ThreadPool pool = Pools.single(
                9,
                body -> new Thread(() -> {
                    try {
                        body.run();
                    } catch (IllegalStateException crash) {
                        // The point of the first task.
                    }
                }));
        List<Integer> order = new ArrayList<>();
        pool.execute(() -> {
            block();
            throw new IllegalStateException();
        });
        pool.execute(() -> order.add(1));
        race.awaitQuiet();
        race.endSetUp();
        never.release();
        pool.execute(() -> order.add(2));
        race.awaitQuiet();
        race.promise("Tasks run in order of arrival", order.equals(List.of(1, 2)));
    }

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

    private static ThreadPoolBuilder twentyExpirable() {
        return ThreadPool.builder().threads(20).keepAlive(KEEP_ALIVE).coreThreadsTimeOut();
    }

    @RaceTest(schedules = 500)
    void belowTheCoreSizeNoTaskWaitsThoughIdleThreadsArePreferred(Race race) {
        ThreadPool pool =
                twentyExpirable().threads(2).queue(new LinkedBlockingQueue<>()).build();
        pool.prestartCoreThread();
        race.awaitQuiet();
        race.endSetUp();
        race.thread("first", () -> pool.execute(this::block));
        race.thread("second", () -> pool.execute(this::block));
        race.awaitQuiet();
        race.promise("Below the core size, no task waits", started == 2);
    }

    @RaceTest(schedules = 200)
    void norDoesATimerThatIsDue(Race race) {
        ScheduledThreadPool scheduler =
                ScheduledThreadPool.builder().threads(2).coreThreadsTimeOut().build();
        scheduler.prestartCoreThread();
        race.awaitQuiet();
        race.endSetUp();
        scheduler.execute(this::block);
        scheduler.execute(this::block);
        race.awaitQuiet();
        race.promise("Below the core size, no task waits", started == 2);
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
        promiseExpiryUnderATrickle(
                race, twentyExpirable().queue(new LinkedBlockingQueue<>()).build());
    }

    @RaceTest
    void surplusThreadsExpireInAScheduler(Race race) {
        promiseExpiryUnderATrickle(
                race,
                ScheduledThreadPool.builder()
                        .threads(20)
                        .keepAlive(KEEP_ALIVE)
                        .coreThreadsTimeOut()
                        .build());
    }

    private static int runsAfterAPauseOfTenPeriods(Race race, SchedulerBuilder builder) {
        Semaphore pause = new Semaphore(0);
        AtomicInteger runs = new AtomicInteger();
        Runnable task = () -> {
            if (runs.getAndIncrement() == 0) {
                pause.acquireUninterruptibly();
            }
        };
        builder.threads(1).build().scheduleAtFixedRate(task, 0, 1, SECONDS);
        race.awaitQuiet();
        race.advance(Duration.ofMillis(10_500));
        pause.release();
        race.awaitQuiet();
        race.endSetUp();
        return runs.get() - 1;
    }

    @RaceTest
    void aFixedRateTaskCatchesUpByDefault(Race race) {
        assertThat(runsAfterAPauseOfTenPeriods(race, ScheduledThreadPool.builder()))
                .isEqualTo(10);
    }

    @RaceTest
    void theBuilderCanSkipMissedRuns(Race race) {
        assertThat(runsAfterAPauseOfTenPeriods(
                        race, ScheduledThreadPool.builder().skipMissedRuns()))
                .isLessThan(2);
    }
}
