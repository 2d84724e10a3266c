package com.example;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolcraft.Pools;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.TaskCompletionService;
import dev.poolcraft.jdk.PoolcraftExecutor;
import dev.poolcraft.metrics.PoolJmx;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.queue.ArrayQueue;

/** Uses something from each exported package, and prints the answer and the library's module. */
public final class Main {
    public static void main(String[] args) throws Exception {
        RejectionPolicy policy = new CallerRunsPolicy();
        try (ThreadPool pool = new ThreadPool(1, 2, 1, MILLISECONDS, new ArrayQueue<>(10), policy);
                PoolcraftExecutor typed = new PoolcraftExecutor(1, 1, 0, MILLISECONDS, new ArrayQueue<>(1));
                ScheduledThreadPool scheduler = Pools.singleScheduled()) {
            PoolJmx.register(pool);
            var completions = new TaskCompletionService<Integer>(pool);
            completions.submit(() -> 30);
            int answer = completions.take().get()
                    + typed.submit(() -> 10).get()
                    + scheduler.schedule(() -> 2, 1, MILLISECONDS).get();
            System.out.println(answer + " " + ThreadPool.class.getModule().getName());
        }
    }
}
