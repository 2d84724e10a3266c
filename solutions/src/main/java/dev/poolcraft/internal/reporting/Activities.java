package dev.poolcraft.internal.reporting;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.PoolStats;
import dev.poolcraft.WorkerDump;
import dev.poolcraft.internal.wrapping.Ticket;
import dev.poolcraft.worker.Activity;
import dev.poolcraft.worker.Worker;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Delayed;

/** Knows what each worker is running and, if timing is on, how long tasks wait and run. */
public final class Activities {
    private final boolean timing;
    private final Stopwatch queueWait = new Stopwatch();
    private final Stopwatch runTime = new Stopwatch();

    public Activities(boolean timing) {
        this.timing = timing;
    }

    /** Called by a worker just before it runs what it took from the queue. */
    public void taskStarts(Activity activity, Runnable queued) {
        if (timing) {
            long now = System.nanoTime();
            activity.startedNanos().setOpaque(now);
            queueWait.record(Math.max(0, nanosWaited(queued, now)));
        }
        activity.task().setOpaque(queued);
    }

    private static long nanosWaited(Runnable queued, long now) {
        if (queued instanceof Ticket ticket) {
            return now - ticket.issuedNanos();
        }
        return queued instanceof Delayed timer ? -timer.getDelay(NANOSECONDS) : 0;
    }

    /** Called by a worker just after its task. */
    public void taskEnded(Activity activity) {
        activity.task().setOpaque(null);
        if (timing) {
            runTime.record(System.nanoTime() - activity.startedNanos().getPlain());
        }
    }

    public PoolStats.Times queueWait() {
        return queueWait.read();
    }

    public PoolStats.Times runTime() {
        return runTime.read();
    }

    /** Describes the workers, in order of name. */
    public List<WorkerDump> dump(List<Worker> workers) {
        return workers.stream()
                .map(this::dump)
                .sorted(Comparator.comparing(WorkerDump::threadName))
                .toList();
    }

    private WorkerDump dump(Worker worker) {
        Thread thread = worker.thread();
        Activity activity = worker.activity();
        Optional<String> task =
                Optional.ofNullable(activity.task().get()).map(Ticket::taskOf).map(Activities::describe);
        Optional<Duration> runningFor = task.filter(busy -> timing)
                .map(busy -> Duration.ofNanos(
                        Math.max(0, System.nanoTime() - activity.startedNanos().get())));
        return new WorkerDump(thread.getName(), thread.getState(), task, runningFor, List.of(thread.getStackTrace()));
    }

    private static String describe(Runnable task) {
        try {
            return String.valueOf(task.toString());
        } catch (RuntimeException halfWayThroughAChange) {
            // The task is running, and its toString need not be safe to call meanwhile.
            return task.getClass().getName();
        }
    }
}
