package dev.poolcraft.benchmarks;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;

/** Pieces that the workloads share. */
final class Work {
    private Work() {}

    /** Executes the body that many times, and waits for the last to end. */
    static void flood(Executor pool, int tasks, Runnable body) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(tasks);
        Runnable task = () -> {
            body.run();
            done.countDown();
        };
        for (int i = 0; i < tasks; i++) {
            pool.execute(task);
        }
        done.await();
    }

    static void nothing() {}

    /** Keeps the core busy for the given time. */
    static void burn(long nanos) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < nanos) {
            Thread.onSpinWait();
        }
    }
}
