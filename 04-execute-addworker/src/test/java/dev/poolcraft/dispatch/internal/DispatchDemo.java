package dev.poolcraft.dispatch.internal;

import dev.poolcraft.testkit.Tasks;
import dev.poolcraft.worker.TaskHooks;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerLoop;
import java.io.PrintStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;

/** Sends a burst of tasks to three pools, shows where each lands, and then lets the workers run them. */
public final class DispatchDemo {
    private static final int TASKS = 7;

    private DispatchDemo() {}

    public static void main(String[] args) throws InterruptedException {
        run(System.out);
    }

    static void run(PrintStream out) throws InterruptedException {
        out.println("Core 2, maximum 4, a queue of 2:");
        burst(new HalfPool(2, 4, new ArrayBlockingQueue<>(2)), out);
        out.println("Core 0, maximum 4, an unbounded queue:");
        burst(new HalfPool(0, 4), out);
        out.println("Core 0, maximum 4, a hand-off queue that holds nothing:");
        burst(new HalfPool(0, 4, new SynchronousQueue<>()), out);
    }

    private static void burst(HalfPool pool, PrintStream out) throws InterruptedException {
        Semaphore go = new Semaphore(0);
        WorkerLoop loop = new WorkerLoop(pool.ctl, pool.queue::poll, new TaskHooks() {}, (worker, abruptly) -> {});
        pool.runLoop = worker -> {
            go.acquireUninterruptibly();
            loop.runWorker(worker);
        };
        for (int i = 1; i <= TASKS; i++) {
            out.println("  task " + i + ": " + place(pool, Tasks.named("task " + i)));
        }
        go.release(pool.workers.size());
        for (Worker worker : pool.workers.snapshot()) {
            worker.thread().join();
        }
        out.println("  workers: " + pool.workers.size() + ", tasks run: " + pool.workers.completedTasks());
    }

    private static String place(HalfPool pool, Runnable task) {
        int workersBefore = pool.workers.size();
        if (!pool.dispatcher.tryExecute(task)) {
            return "refused";
        }
        if (!pool.queue.contains(task)) {
            return "first task of worker " + pool.workers.size();
        }
        return pool.workers.size() > workersBefore ? "queued, and the recheck started a worker" : "queued";
    }
}
