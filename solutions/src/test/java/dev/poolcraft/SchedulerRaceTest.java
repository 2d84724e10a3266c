package dev.poolcraft;

import java.util.concurrent.ScheduledExecutorService;

class SchedulerRaceTest extends AbstractSchedulerRaceTest {

    @Override
    ScheduledExecutorService newScheduler(int threads) {
        return new ScheduledThreadPool(threads);
    }
}
