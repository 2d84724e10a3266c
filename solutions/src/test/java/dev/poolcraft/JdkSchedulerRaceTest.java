package dev.poolcraft;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

class JdkSchedulerRaceTest extends AbstractSchedulerRaceTest {

    @Override
    ScheduledExecutorService newScheduler(int threads) {
        return new ScheduledThreadPoolExecutor(threads);
    }
}
