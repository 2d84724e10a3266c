package dev.poolcraft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.internal.futures.PoolFuture;
import dev.poolcraft.internal.futures.PoolFutures;
import dev.poolcraft.internal.queues.AdaptiveSpin;
import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;

class ThreadPoolRaceTest extends AbstractPoolRaceTest {

    @Override
    Pool newPool(int core, int maximum, BlockingQueue<Runnable> queue) {
        ThreadPool pool = new ThreadPool(core, maximum, KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS, queue) {
            @Override
            protected void terminated() {
                terminations++;
            }
        };
        pool.setFailureListener(expected -> {}); // Or each schedule would log its interrupted task.
        return new Pool(pool, pool::getPoolSize, pool::prestartAllCoreThreads, pool::setMaximumPoolSize, pool::remove);
    }

    @RaceTest
    void aSpinningGetStillSeesTheResult(Race race) throws Exception {
        RunnableFuture<Integer> future;
        try (ThreadPool pool = Pools.fixed(1, 1)) {
            PoolFutures shared = pool.parts.futures;
            future = PoolFuture.of(
                    () -> 42,
                    new PoolFutures(
                            shared.failures(),
                            shared.starvation(),
                            false,
                            new AdaptiveSpin(2),
                            shared.cancellations()));
        }
        race.endSetUp();
        race.mustFinish("get returns once the task has run");
        race.thread("runner", future::run);
        assertThat(future.get()).isEqualTo(42);
    }
}
