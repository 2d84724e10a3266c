package dev.poolcraft;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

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
}
