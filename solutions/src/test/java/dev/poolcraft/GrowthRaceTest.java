package dev.poolcraft;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.ConcurrencyFixture;
import java.time.Duration;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** No task waits while the pool may grow, in any interleaving. */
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

    private void promiseThatTwoRivalTasksStart(Race race, ThreadPool pool) {
        race.endSetUp();
        race.thread("first", () -> pool.execute(this::block));
        race.thread("second", () -> pool.execute(this::block));
        race.awaitQuiet();
        race.promise("While the pool may grow, no task waits", started == 2);
    }

    @RaceTest(schedules = 500)
    void twoSubmittersCountOnTheSameIdleWorker(Race race) {
        ThreadPool pool = threadsFirstWithOneIdleWorker(race, 1, 2);
        promiseThatTwoRivalTasksStart(race, pool);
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
    void belowTheCoreSizeNoTaskWaitsThoughIdleThreadsArePreferred(Race race) {
        ThreadPool pool = ThreadPool.builder()
                .threads(2)
                .keepAlive(KEEP_ALIVE)
                .coreThreadsTimeOut()
                .queue(new LinkedBlockingQueue<>())
                .build();
        pool.prestartCoreThread();
        race.awaitQuiet();
        promiseThatTwoRivalTasksStart(race, pool);
    }

    @RaceTest(schedules = 200)
    void belowTheCoreSizeNoDueTimerWaits(Race race) {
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
}
