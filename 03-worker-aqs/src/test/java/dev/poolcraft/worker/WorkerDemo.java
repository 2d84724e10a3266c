package dev.poolcraft.worker;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.testkit.Tasks;
import java.io.PrintStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/** A fixed pool made of this layer and a queue: it reuses its workers, and can be shut down gently or at once. */
public final class WorkerDemo {
    private static final int WORKERS = 3;
    private static final int TASKS = 10_000;

    private final Ctl ctl = new Ctl();
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final WorkerSet workers = new WorkerSet();
    private final Semaphore exits = new Semaphore(0);

    private WorkerDemo() {}

    public static void main(String[] args) throws InterruptedException {
        run(System.out);
    }

    static void run(PrintStream out) throws InterruptedException {
        WorkerDemo pool = new WorkerDemo();
        pool.startWorkers();
        pool.runShortTasks(out);
        pool.shutDownDuringALongTask(out);
    }

    private void startWorkers() {
        WorkerLoop loop = new WorkerLoop(ctl, this::getTask, new TaskHooks() {}, (worker, abruptly) -> {
            workers.remove(worker);
            exits.release();
        });
        for (int i = 0; i < WORKERS; i++) {
            Worker worker = new Worker(null, loop::runWorker, Thread::new);
            workers.add(worker);
            worker.thread().start();
        }
    }

    /** A stand-in for kata 05. It does not drain the queue after a shutdown. */
    private Runnable getTask() {
        while (ctl.state() == RunState.RUNNING) {
            try {
                return queue.take();
            } catch (InterruptedException woken) {
                // Look at the state again.
            }
        }
        return null;
    }

    private void runShortTasks(PrintStream out) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(TASKS);
        for (int i = 0; i < TASKS; i++) {
            queue.add(done::countDown);
        }
        done.await();
        out.println(workers.size() + " workers ran " + TASKS + " tasks.");
    }

    private void shutDownDuringALongTask(PrintStream out) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        queue.add(() -> {
            started.countDown();
            Tasks.sleepUntilInterrupted();
            out.println("  the task was interrupted");
        });
        started.await();

        out.println("A long task is running. SHUTDOWN interrupts the idle workers:");
        ctl.advanceTo(RunState.SHUTDOWN);
        workers.interruptIdleWorkers();
        exits.acquire(WORKERS - 1);
        out.println("  workers left: " + workers.size() + ", busy: " + workers.activeCount());

        out.println("STOP interrupts every started worker:");
        ctl.advanceTo(RunState.STOP);
        workers.interruptStartedWorkers();
        exits.acquire();
        out.println("  workers left: " + workers.size() + ", tasks completed: " + workers.completedTasks());
    }
}
