package dev.poolcraft;

import static dev.poolcraft.PoolFixture.LONG;
import static dev.poolcraft.PoolFixture.NOTHING;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

class SchedulerRaceTest extends AbstractSchedulerRaceTest {

    @Override
    ScheduledExecutorService newScheduler(int threads) {
        return new ScheduledThreadPool(threads);
    }

    @RaceTest
    void aRefusedTimerThatTwoThreadsQueueIsThereTwice(Race race) throws Exception {
        List<Runnable> refused = new ArrayList<>();
        ScheduledThreadPool scheduler = new ScheduledThreadPool(1, (task, pool) -> refused.add(task));
        scheduler.shutdown();
        Future<?> timer = scheduler.schedule(() -> {}, 0, SECONDS);
        race.endSetUp();

        race.thread("other", () -> scheduler.getQueue().add(refused.get(0)));
        scheduler.getQueue().add(refused.get(0));
        race.awaitAll();

        assertThat(scheduler.getQueue().poll()).isSameAs(timer);
        assertThat(scheduler.getQueue().poll()).isSameAs(timer);
        assertThat(scheduler.getQueue().size()).isZero();
    }

    /** Once they are due, {@code TimerWheelTest} shows that they are moved a few at a time. */
    @RaceTest(preemptions = 0)
    void aCrowdOfTimersGivesTheWorkerNothingToHoldALockForBeforeItIsDue(Race race) throws Exception {
        List<Thread> workers = new ArrayList<>();
        ScheduledThreadPool pool = new ScheduledThreadPool(1, body -> {
            workers.add(new Thread(body));
            return workers.get(0);
        });
        for (int i = 0; i < 100; i++) {
            pool.schedule(NOTHING, 10_000 + i * 37 % 100, MILLISECONDS);
        }
        MILLISECONDS.sleep(9_999);
        race.promise("The worker sleeps until the first is due", race.wakeUps(workers.get(0)) == 0);
    }

    @RaceTest(preemptions = 0)
    void aSchedulerAtRestMakesNoThreads(Race race) throws Exception {
        AtomicInteger made = new AtomicInteger();
        ScheduledThreadPool pool =
                new ScheduledThreadPool(4, worker -> new Thread(worker, "w" + made.incrementAndGet()));
        pool.allowCoreThreadTimeOut(true);
        pool.submit(() -> new CountDownLatch(1).await(1, DAYS));
        Future<?> far = pool.schedule(NOTHING, 1, HOURS);
        race.awaitQuiet();
        MILLISECONDS.sleep(15);
        int atRest = made.get();

        MILLISECONDS.sleep(100);

        assertThat(made).hasValue(atRest);
        far.get();
        assertThat(race.elapsed()).isEqualTo(LONG);
    }

    @RaceTest
    void aSingleSchedulerWhoseWorkerIsExpiringDoesNotGetASecond(Race race) throws Exception {
        ScheduledThreadPool pool = Pools.singleScheduled();
        pool.allowCoreThreadTimeOut(true);
        pool.submit(NOTHING).get();
        race.awaitQuiet();
        race.endSetUp();
        race.invariant(
                "There is at most one worker",
                () -> pool.parts.core.state().ctl().workerCount() <= 1);
        race.advance(Duration.ofMinutes(1));
        pool.submit(NOTHING).get();
    }

    @RaceTest
    void aFixedRateTaskCatchesUpAfterAPauseUnlessItMaySkip(Race race) {
        boolean skips = race.choose(2) == 1;
        race.given(skips ? "missed runs are skipped" : "missed runs are made up");
        SchedulerBuilder builder = ScheduledThreadPool.builder().threads(1);
        Semaphore pause = new Semaphore(0);
        AtomicInteger runs = new AtomicInteger();
        Runnable task = () -> {
            if (runs.getAndIncrement() == 0) {
                pause.acquireUninterruptibly();
            }
        };
        (skips ? builder.skipMissedRuns() : builder).build().scheduleAtFixedRate(task, 0, 1, SECONDS);
        race.awaitQuiet();

        race.advance(Duration.ofMillis(10_500));
        pause.release();
        race.awaitQuiet();
        race.endSetUp();

        int afterThePause = runs.get() - 1;
        race.promise("Ten missed runs are made up or skipped", skips ? afterThePause < 2 : afterThePause == 10);
    }
}
