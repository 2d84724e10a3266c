package dev.poolcraft;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import dev.poolcraft.testkit.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;

/** What counts as waiting time and as running time, on a virtual clock. */
class TimingRaceTest extends PoolFixture {
    @RaceTest(preemptions = 0)
    void statisticsShowWhatIsStillWaitingAndForgetOldMaxima(Race race) throws Exception {
        ThreadPool pool = small().timing().build();
        pool.submit(stuck);
        Future<?> queued = pool.submit(NOTHING);
        SECONDS.sleep(3);

        PoolStats during = pool.stats();
        assertThat(List.of(
                        during.oldestQueued(),
                        during.queueWait().longest(),
                        during.runTime().recentLongest()))
                .containsOnly(Duration.ofSeconds(3));

        go.countDown();
        queued.get();
        SECONDS.sleep(60);
        assertThat(pool.stats().queueWait().recentLongest()).isEqualTo(Duration.ofSeconds(3));
        SECONDS.sleep(80);
        pool.close();
        PoolStats after = pool.stats();
        assertThat(List.of(after.oldestQueued(), after.queueWait().recentLongest()))
                .containsOnly(Duration.ZERO);
        assertThat(after.queueWait().longest()).isEqualTo(Duration.ofSeconds(3));
    }

    @RaceTest(preemptions = 0)
    void aSlowThreadFactoryDoesNotCountAsPartOfTheNextTask(Race race) throws Exception {
        AtomicBoolean hasWorker = new AtomicBoolean();
        ThreadFactory onlyOne = body -> {
            race.advance(Duration.ofSeconds(1));
            return hasWorker.getAndSet(true) ? null : new Thread(body);
        };
        ThreadPool pool = small().threads(1, 2)
                .growth(Growth.THREADS_FIRST)
                .queueCapacity(3)
                .threadFactory(onlyOne)
                .timing()
                .build();
        pool.submit(stuck);
        race.awaitQuiet();
        Duration start = race.elapsed();
        pool.execute(NOTHING);
        pool.execute(NOTHING);
        race.awaitQuiet();
        Duration stuckFor = race.elapsed().minus(start);
        go.countDown();
        pool.close();

        assertThat(pool.stats().runTime().total()).isEqualTo(stuckFor);
    }

    @RaceTest(preemptions = 0)
    void neitherIdleTimeNorAListenersTimeCountsAsATasks(Race race) throws Exception {
        ThreadPool pool = small().queueCapacity(2).timing().build();
        Callable<Object> oneSecond = Tasks.taking(1, () -> "done");
        pool.invokeAll(List.of(oneSecond, oneSecond));
        SECONDS.sleep(60);
        pool.addTaskListener(new TaskListener() {
            @Override
            public void ran(long waitedNanos, long ranNanos) {
                race.advance(Duration.ofSeconds(10));
            }
        });
        pool.invokeAll(List.of(oneSecond, oneSecond));
        pool.close();

        assertThat(pool.stats().runTime().total()).isEqualTo(Duration.ofSeconds(4));
        assertThat(pool.stats().queueWait().total()).isEqualTo(Duration.ofSeconds(1 + 11));
    }
}
