package dev.poolcraft.kata.lab;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;

/**
 * What the lab asks of a pool. An implementation's constructor takes the {@link PoolSettings}, a thread factory, and a
 * consumer of each task that reaches the rejection policy.
 */
interface LabPool {
    ExecutorService executor();

    BlockingQueue<Runnable> queue();

    int workerCount();

    String runState();

    void prestart();

    void resize(int core, int max);
}
