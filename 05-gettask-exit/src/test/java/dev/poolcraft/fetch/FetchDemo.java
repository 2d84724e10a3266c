package dev.poolcraft.fetch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.poolcraft.ctl.PoolLimits;
import java.io.PrintStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Semaphore;

/** A pool on your layers that grows, shrinks, survives a crash, is resized, and at last lets all its threads go. */
public final class FetchDemo {
    private final PrintStream out;
    private final Semaphore exits = new Semaphore(0);
    private final Semaphore started = new Semaphore(0);
    private final Semaphore finish = new Semaphore(0);
    private final ElasticPool pool;

    private FetchDemo(PrintStream out) {
        this.out = out;
        PoolLimits limits = new PoolLimits(1, 4, MILLISECONDS.toNanos(50), false);
        pool = new ElasticPool(limits, new ArrayBlockingQueue<>(2), FetchDemo::quietThread, exits::release);
    }

    public static void main(String[] args) throws InterruptedException {
        run(System.out);
    }

    static void run(PrintStream out) throws InterruptedException {
        FetchDemo demo = new FetchDemo(out);
        try {
            demo.tour();
        } finally {
            demo.pool.stop();
        }
    }

    private void tour() throws InterruptedException {
        out.println("Core 1, maximum 4, keep-alive 50 ms, a queue of 2. Each # is a worker.");
        show("a new pool");

        submitLongTasks(6);
        show("six tasks at once");
        finish.release(6);
        started.acquire(6);
        exits.acquire(3);
        show("idle for the keep-alive");

        pool.execute(() -> {
            throw new CrashOnPurpose();
        });
        exits.acquire();
        show("a task threw; its worker was replaced");

        submitLongTasks(1);
        started.acquire();
        submitLongTasks(2);
        show("one task running, two queued");
        pool.changeLimits(limits -> limits.withSizes(3, 4));
        started.acquire(2);
        show("core size raised to 3");

        finish.release(3);
        pool.changeLimits(limits -> limits.withCoreTimesOut(true));
        exits.acquire(3);
        show("core workers allowed to time out");
    }

    private void submitLongTasks(int count) {
        for (int i = 0; i < count; i++) {
            pool.execute(() -> {
                started.release();
                finish.acquireUninterruptibly();
            });
        }
    }

    private void show(String moment) {
        out.printf("  [%-4s] %s%n", "#".repeat(pool.workerCount()), moment);
    }

    private static Thread quietThread(Runnable worker) {
        Thread thread = new Thread(worker);
        thread.setUncaughtExceptionHandler((dying, thrown) -> {
            if (!(thrown instanceof CrashOnPurpose)) {
                dying.getThreadGroup().uncaughtException(dying, thrown);
            }
        });
        return thread;
    }

    @SuppressWarnings("serial")
    private static final class CrashOnPurpose extends RuntimeException {}
}
