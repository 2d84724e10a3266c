package dev.poolcraft.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.PoolStats;
import dev.poolcraft.WorkerDump;
import dev.poolcraft.worker.Worker;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Knows what each worker is running and, if timing is on, how long tasks wait and run. */
public final class Activities {
    /** One worker's task, or null. Only that worker writes here, and with no fence: a dump may be a moment behind. */
    private static final class Activity {
        final AtomicReference<@Nullable Runnable> task = new AtomicReference<>();
        final AtomicLong startedNanos = new AtomicLong();
    }

    private final boolean timing;
    private final Stopwatch queueWait = new Stopwatch();
    private final Stopwatch runTime = new Stopwatch();

    // The same entries twice: one way for a worker to find its own quickly, one for a dump to find them all.
    @SuppressWarnings("ThreadLocalUsage") // Each worker removes its entry as it leaves.
    private final ThreadLocal<@Nullable Activity> own = new ThreadLocal<>();

    private final Map<Thread, Activity> byThread = new ConcurrentHashMap<>();

    public Activities(boolean timing) {
        this.timing = timing;
    }

    /** Called by a worker just before it runs what it took from the queue. */
    public void taskStarts(Runnable queued) {
        Activity activity = ownActivity();
        if (timing) {
            long now = System.nanoTime();
            activity.startedNanos.setRelease(now);
            queueWait.record(Math.max(0, nanosWaited(queued, now)));
        }
        activity.task.setRelease(queued);
    }

    private static long nanosWaited(Runnable queued, long now) {
        if (queued instanceof Ticket ticket) {
            return now - ticket.issuedNanos();
        }
        return queued instanceof Delayed timer ? -timer.getDelay(NANOSECONDS) : 0;
    }

    /** Called by a worker just after its task. */
    public void taskEnded() {
        Activity activity = ownActivity();
        activity.task.setRelease(null);
        if (timing) {
            runTime.record(System.nanoTime() - activity.startedNanos.getPlain());
        }
    }

    private Activity ownActivity() {
        Activity activity = own.get();
        if (activity == null) {
            activity = byThread.computeIfAbsent(Thread.currentThread(), thread -> new Activity());
            own.set(activity);
        }
        return activity;
    }

    /** Called by a worker that has left the pool. */
    public void workerExited() {
        own.remove();
        byThread.remove(Thread.currentThread());
    }

    public PoolStats.Times queueWait() {
        return queueWait.read();
    }

    public PoolStats.Times runTime() {
        return runTime.read();
    }

    /** Describes the workers, in order of name. */
    public List<WorkerDump> dump(List<Worker> workers) {
        return workers.stream().map(this::dump).sorted(Comparator.comparing(WorkerDump::threadName)).toList();
    }

    private WorkerDump dump(Worker worker) {
        Thread thread = worker.thread();
        Optional<Activity> activity = Optional.ofNullable(byThread.get(thread));
        Optional<String> task = activity.map(busy -> busy.task.get()).map(Ticket::taskOf).map(Activities::describe);
        Optional<Duration> runningFor = activity.filter(busy -> timing && task.isPresent())
                .map(busy -> Duration.ofNanos(Math.max(0, System.nanoTime() - busy.startedNanos.get())));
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
