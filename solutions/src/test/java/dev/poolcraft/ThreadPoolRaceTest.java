package dev.poolcraft;

import java.util.concurrent.BlockingQueue;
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
}
