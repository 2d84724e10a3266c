package dev.poolcraft.internal.observation;

import dev.poolcraft.PoolStats;
import dev.poolcraft.TaskListener;
import dev.poolcraft.WorkerDump;
import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.executor.internal.Text;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.worker.Worker;
import dev.poolcraft.worker.WorkerSet;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows what each of a pool's workers is running and, if timing is on, how long tasks wait and run. */
public final class Activities {
    private final WorkerSet workers;
    private final boolean timing;
    private final Supplier<@Nullable Runnable> oldestQueued;

    @SuppressWarnings("ThreadLocalUsage") // One for each pool, so that a worker of another pool reads null.
    private final ThreadLocal<@Nullable Activity> ofThisThread = new ThreadLocal<>();

    private final List<TaskListener> listeners = new CopyOnWriteArrayList<>();

    /** Each worker times its own tasks, so that workers share no counter. These are those whose times still count. */
    @GuardedBy("this")
    private final Set<Activity> timed = new HashSet<>();

    /** The times of the workers that have left. */
    @GuardedBy("this")
    private final Activity past = new Activity(null);

    public Activities(WorkerSet workers, boolean timing, Supplier<@Nullable Runnable> oldestQueued) {
        this.workers = workers;
        this.timing = timing;
        this.oldestQueued = oldestQueued;
    }

    /** Returns the listeners, as a list that may be changed at any time. */
    public List<TaskListener> listeners() {
        return listeners;
    }

    /** Called before the worker's thread is made, when running out of memory still does no harm. */
    public void workerCreated(Worker worker) {
        worker.attach(new Activity(worker));
        Activity creator = timing ? ofThisThread() : null;
        if (creator != null) {
            creator.justEnded = false; // It may be between two tasks, and a thread factory may take any time.
        }
    }

    /** Called on the worker's thread. */
    public void workerStarted(Worker worker) {
        ofThisThread.set(Activity.of(worker));
        if (timing) {
            synchronized (this) {
                timed.add(Activity.of(worker));
            }
        }
    }

    /** Called on the worker's thread. */
    public void workerExited() {
        Activity activity = timing ? ofThisThread() : null;
        if (activity != null) {
            synchronized (this) {
                timed.remove(activity);
                past.queueWait.absorb(activity.queueWait);
                past.runTime.absorb(activity.runTime);
            }
        }
    }

    /** Called by a worker just before it runs what it took from the queue. */
    public void taskStarts(Worker worker, Runnable queued) {
        Activity activity = Activity.of(worker);
        if (timing) {
            long now = activity.justEnded ? activity.endedNanos : System.nanoTime();
            activity.startedNanos.setOpaque(now);
            activity.waitedNanos = QueuedTask.nanosWaited(queued, now);
            activity.queueWait.record(activity.waitedNanos, now);
            VarHandle.releaseFence(); // So that nobody sees this task with the last one's start.
        }
        activity.setTask(queued);
    }

    /** Called by a worker just after its task. */
    public void taskEnded(Worker worker) {
        Activity activity = Activity.of(worker);
        activity.setTask(null);
        if (timing) {
            long now = System.nanoTime();
            long ranNanos = now - activity.startedNanos.getPlain();
            activity.runTime.record(ranNanos, now);
            boolean heard = !listeners.isEmpty();
            activity.endedNanos = now;
            activity.justEnded = activity.pollsFirst && !heard;
            if (heard) {
                tell(listener -> listener.ran(activity.waitedNanos, ranNanos));
            }
        }
    }

    /** Called by a scheduler for each task that is given to one of its {@code schedule} methods. */
    public void taskScheduled(boolean periodic) {
        if (!listeners.isEmpty()) {
            tell(listener -> listener.scheduled(periodic));
        }
    }

    private void tell(Consumer<TaskListener> news) {
        for (TaskListener listener : listeners) {
            try {
                news.accept(listener);
            } catch (Throwable broken) {
                FailureLog.error("A task listener threw", broken);
            }
        }
    }

    /** Returns the calling thread's activity if it is one of this pool's workers, and otherwise null. */
    @Nullable
    Activity ofThisThread() {
        return ofThisThread.get();
    }

    List<Worker> workers() {
        return workers.snapshot();
    }

    /** Returns whether the calling thread is one of this pool's workers. */
    public boolean isWorkerThread() {
        return workers().stream().anyMatch(worker -> worker.thread().equals(Thread.currentThread()));
    }

    /** Returns whether another thread has a worker whose task has ended, and which has not begun the next. */
    public boolean aWorkerIsBetweenTasks() {
        for (Worker worker : workers()) {
            Runnable task = Activity.of(worker).task;
            boolean between = task == null
                    ? worker.completedTasks() > 0
                    : TaskWrapper.innermost(QueuedTask.unwrap(task)) instanceof Future<?> future
                            && future.isDone()
                            && !future.isCancelled(); // A cancelled task may go on for any time.
            if (between && !worker.thread().equals(Thread.currentThread())) {
                return true;
            }
        }
        return false;
    }

    /** Returns the task that has waited longest, or null. */
    @Nullable
    Runnable oldestQueued() {
        return oldestQueued.get();
    }

    /** Returns how long the oldest queued task has waited so far, or zero if there is none or timing is off. */
    public long oldestQueuedNanos() {
        Runnable oldest = timing ? oldestQueued() : null;
        return oldest == null ? 0 : QueuedTask.nanosWaited(oldest, System.nanoTime());
    }

    /** Returns the times that tasks waited. The maxima include the given wait, which is still going on. */
    public PoolStats.Times queueWait(long ongoingNanos) {
        return sum(activity -> activity.queueWait).read(System.nanoTime(), ongoingNanos);
    }

    /** Returns the times that tasks ran. The maxima include the tasks that are still running. */
    public PoolStats.Times runTime() {
        long ongoingNanos = 0;
        for (Worker worker : timing ? workers() : List.<Worker>of()) {
            ongoingNanos = Math.max(ongoingNanos, nanosRunning(Activity.of(worker)));
        }
        return sum(activity -> activity.runTime).read(System.nanoTime(), ongoingNanos);
    }

    private synchronized Stopwatch sum(Function<Activity, Stopwatch> which) {
        Stopwatch sum = new Stopwatch();
        sum.absorb(which.apply(past));
        for (Activity activity : timed) {
            sum.absorb(which.apply(activity));
        }
        return sum;
    }

    /** Returns how long the worker's task has run, or zero if it has none. */
    static long nanosRunning(Activity activity) {
        // The clock first: if the worker moves on to another task while we look, we get too little and not too much.
        long now = System.nanoTime();
        return activity.task == null ? 0 : Math.max(0, now - activity.startedNanos.get());
    }

    /** Describes the workers, in order of name. */
    public List<WorkerDump> dump() {
        return workers().stream()
                .map(this::dump)
                .sorted(Comparator.comparing(WorkerDump::threadName))
                .toList();
    }

    WorkerDump dump(Worker worker) {
        Thread thread = worker.thread();
        Activity activity = Activity.of(worker);
        Optional<String> task =
                Optional.ofNullable(activity.task).map(QueuedTask::unwrap).map(Text::of);
        Optional<Duration> runningFor =
                task.filter(busy -> timing).map(busy -> Duration.ofNanos(nanosRunning(activity)));
        return new WorkerDump(thread.getName(), thread.getState(), task, runningFor, List.of(thread.getStackTrace()));
    }
}
