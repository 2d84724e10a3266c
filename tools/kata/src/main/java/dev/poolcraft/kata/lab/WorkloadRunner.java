package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.lab.Workload.Action;
import dev.poolcraft.testkit.Gap;
import dev.poolcraft.testkit.OwnCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One run of a workload. One thread submits; the caller's thread samples the pool and does the planned actions. */
final class WorkloadRunner {
    /** How long an idle pool is left running, beyond its keep-alive, so that the picture shows it idle. */
    private static final int IDLE_TIME_SHOWN = 150;

    private static final int LONGEST_KEEP_ALIVE_SHOWN = 2000;

    /** A pool that is shut down, and has done nothing for this long, is never going to terminate. */
    private static final int LONGEST_TERMINATION = 5000;

    private final Workload workload;
    private final Recorder recorder = new Recorder();
    private final Queue<Thread> workers = new ConcurrentLinkedQueue<>();
    private final LabPool pool;
    private final List<LabTask> tasks;
    private final List<Integer> returned = new ArrayList<>();

    /** The planned time of the task that is being submitted. Later actions wait for it, even if the machine is slow. */
    private volatile int nextArrival;

    WorkloadRunner(Workload workload, Class<? extends LabPool> poolClass) throws ReflectiveOperationException {
        this.workload = workload;
        ThreadFactory threads = this::newWorker;
        Consumer<Runnable> onRefusal = this::refused;
        pool = poolClass
                .getDeclaredConstructor(PoolSettings.class, ThreadFactory.class, Consumer.class)
                .newInstance(workload.pool(), threads, onRefusal);
        tasks = IntStream.rangeClosed(1, workload.arrivals().size())
                .mapToObj(number -> new LabTask(number, workload, recorder, pool.queue()))
                .toList();
    }

    private Thread newWorker(Runnable work) {
        Thread worker = newThread(recorder.newWorker(), () -> {
            try {
                work.run();
            } finally {
                recorder.workerEnded();
            }
        });
        workers.add(worker);
        return worker;
    }

    private Thread newThread(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((dying, failure) -> {
            if (!(failure instanceof LabTask.PlannedFailure)) {
                recorder.problem(describe(failure));
            }
        });
        return thread;
    }

    static String describe(Throwable failure) {
        if (failure instanceof Gap gap) {
            return gap.getMessage() + ". The lab needs katas 01 to 06, and the queue and policy that it uses from 07.";
        }
        return "The pool threw " + failure
                + OwnCode.innermost(failure.getStackTrace())
                        .map(frame -> " at " + frame)
                        .orElse("");
    }

    private void refused(Runnable task) {
        recorder.refused(((LabTask) task).number());
        if (workload.pool().policy() == PoolSettings.Policy.CALLER_RUNS) {
            // The submitter is about to run this task, so no action waits for it.
            nextArrival = Workload.MAX_MILLIS + 1;
        }
    }

    Timeline run() throws InterruptedException {
        recorder.startClock();
        sample();
        Thread submitter = newThread(Timeline.SUBMITTER, this::submitAll);
        submitter.start();
        Deque<Action> actions = new ArrayDeque<>(workload.actions());
        while (!recorder.hasProblem()
                && (submitter.isAlive() || !pool.executor().isTerminated())) {
            sample();
            if (!actions.isEmpty()
                    && actions.element().time() <= recorder.now()
                    && actions.element().time() < nextArrival) {
                perform(actions.remove());
            } else if (actions.isEmpty() && !submitter.isAlive()) {
                endIfIdle();
            }
            if (recorder.now() > Workload.MAX_MILLIS) {
                recorder.problem(
                        "The run was cut off after " + Workload.MAX_MILLIS / 1000 + " s. Use fewer or shorter tasks.");
            }
            Thread.sleep(1);
        }
        sample();
        for (Thread worker : workers) {
            // The last one ends just after the pool terminates.
            worker.join(recorder.hasProblem() ? 1 : LONGEST_TERMINATION);
        }
        return recorder.timeline(
                returned,
                tasks.stream()
                        .filter(task -> !task.isDone())
                        .map(LabTask::number)
                        .toList());
    }

    private void sample() {
        recorder.sample(pool.queue().size(), pool.workerCount(), pool.runState());
    }

    private void submitAll() {
        if (workload.pool().queue().kind() == PoolSettings.QueueKind.DELAY) {
            pool.prestart(); // Otherwise a task would be a new worker's first, and skip the queue.
        }
        for (LabTask task : tasks) {
            int arrival = workload.arrivals().get(task.number() - 1);
            nextArrival = arrival;
            while (recorder.now() < arrival) {
                LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(500));
            }
            recorder.submitted(task.number());
            try {
                pool.executor().execute(task);
            } catch (RejectedExecutionException | LabTask.PlannedFailure e) {
                task.cancel(false); // The submitter has been told, so nobody is left waiting on this future.
            }
        }
        nextArrival = Integer.MAX_VALUE;
    }

    private void endIfIdle() {
        int lastDue = workload.arrivals().get(tasks.size() - 1) + workload.delay();
        double idle = Math.min(recorder.idleTime(), recorder.now() - lastDue);
        PoolSettings settings = workload.pool();
        boolean mayShrink = pool.workerCount() > (settings.coreTimeout() ? 0 : settings.core());
        if (pool.executor().isShutdown()) {
            if (idle > LONGEST_TERMINATION) {
                recorder.problem("The pool was shut down and idle for " + LONGEST_TERMINATION / 1000
                        + " s, but did not terminate.");
            }
        } else if (idle
                > IDLE_TIME_SHOWN + (mayShrink ? Math.min(settings.keepAlive(), LONGEST_KEEP_ALIVE_SHOWN) : 0)) {
            perform(new Action(0, Action.Kind.SHUTDOWN, 0, 0));
        }
    }

    private void perform(Action action) {
        switch (action.kind()) {
            case CANCEL -> {
                recorder.event("cancel task " + action.first());
                tasks.get(action.first() - 1).cancel(true);
            }
            case RESIZE -> {
                recorder.event("core " + action.first() + ", max " + action.second());
                pool.resize(action.first(), action.second());
            }
            case SHUTDOWN -> {
                recorder.event("shutdown");
                pool.executor().shutdown();
            }
            case SHUTDOWN_NOW -> {
                recorder.event("shutdownNow");
                pool.executor().shutdownNow().forEach(task -> returned.add(((LabTask) task).number()));
            }
        }
        sample();
    }
}
