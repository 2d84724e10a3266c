package dev.poolcraft;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.testkit.ConcurrencyFixture;
import dev.poolcraft.testkit.race.Race;
import dev.poolcraft.testkit.race.RaceTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The scheduler under the race explorer, whose virtual clock also makes times exact. */
class SchedulerRaceTest extends ConcurrencyFixture {
    private static final Runnable NOTHING = () -> {};
    private static final ThreadFactory THREADS = Thread::new;

    @RaceTest
    void aPeriodicTaskCancelledAsItIsRequeuedLeavesTheQueue(Race race) {
        ScheduledThreadPool scheduler = new ScheduledThreadPool(1, THREADS);
        Future<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 0, 1, HOURS);
        periodic.cancel(false);
        race.awaitQuiet();
        race.promise(
                "A cancelled task does not stay queued", scheduler.getQueue().isEmpty());
    }

    @RaceTest
    void aPeriodicTaskThatRacesShutdownDoesNotHoldUpTermination(Race race) {
        ScheduledThreadPool scheduler = new ScheduledThreadPool(1, THREADS);
        Future<?> periodic = scheduler.scheduleAtFixedRate(NOTHING, 0, 1, HOURS);
        scheduler.shutdown();
        race.awaitQuiet();
        race.promise("The scheduler terminates without waiting for the next run", scheduler.isTerminated());
        race.promise("The task's future ends", periodic.isCancelled());
    }

    @RaceTest
    void aTaskThatRacesShutdownRunsOrIsRefused(Race race) {
        ScheduledThreadPool scheduler = new ScheduledThreadPool(1, THREADS, new DiscardPolicy());
        race.thread("closer", scheduler::shutdown);
        Future<?> future = scheduler.submit(NOTHING);
        race.awaitQuiet();
        race.promise("The future ends and the scheduler terminates", future.isDone() && scheduler.isTerminated());
    }

    @RaceTest
    void aCancelThatRacesTheLastWorkerFallingAsleepStillLetsItExpire(Race race) {
        ScheduledThreadPool scheduler = new ScheduledThreadPool(0, THREADS);
        scheduler.setKeepAliveTime(0, SECONDS);
        scheduler.schedule(NOTHING, 1, HOURS).cancel(false);
        race.awaitQuiet();
        race.promise("A core-0 scheduler with nothing queued has no thread", scheduler.getPoolSize() == 0);
    }

    @RaceTest
    void aCoreZeroSchedulerSleepsUntilItsTaskIsDue(Race race) throws Exception {
        int[] looks = {0};
        ScheduledThreadPool scheduler = new ScheduledThreadPool(0, THREADS) {
            @Override
            protected <V> RunnableScheduledFuture<V> decorateTask(Runnable runnable, RunnableScheduledFuture<V> task) {
                return new Decoration<>(task) {
                    @Override
                    public long getDelay(TimeUnit unit) {
                        race.promise("The worker does not keep waking to look at a far task", ++looks[0] < 20);
                        return super.getDelay(unit);
                    }
                };
            }
        };
        Future<?> far = scheduler.schedule(NOTHING, 1, HOURS);
        race.endSetUp();
        far.get();
        assertThat(race.elapsed()).isEqualTo(Duration.ofHours(1));
    }

    @RaceTest
    void fixedRateMakesUpForMissedRunsByDefault(Race race) throws Exception {
        assertThat(startsAfterASlowFirstRun(race, PeriodicOptions.DEFAULT)).containsExactly(0L, 25L, 25L, 30L);
    }

    @RaceTest
    void missedRunsCanBeSkipped(Race race) throws Exception {
        assertThat(startsAfterASlowFirstRun(race, new PeriodicOptions(false, true)))
                .containsExactly(0L, 30L, 40L, 50L);
    }

    private static List<Long> startsAfterASlowFirstRun(Race race, PeriodicOptions options) throws Exception {
        ScheduledThreadPool scheduler =
                new ScheduledThreadPool(1, THREADS, new AbortPolicy(), options, new LastWorkerSleep());
        List<Long> starts = new ArrayList<>();
        Runnable task = () -> {
            starts.add(race.elapsed().toSeconds());
            if (starts.size() == 1) {
                race.advance(Duration.ofSeconds(25));
            } else if (starts.size() == 4) {
                scheduler.shutdown();
            }
        };
        scheduler.scheduleAtFixedRate(task, 0, 10, SECONDS);
        scheduler.awaitTermination(1, HOURS);
        race.endSetUp();
        return starts;
    }
}
