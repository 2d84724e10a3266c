package dev.poolcraft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.internal.timers.ShutdownPolicies;
import dev.poolcraft.internal.timers.TimerFutures;
import dev.poolcraft.internal.timers.TimerQueue;
import dev.poolcraft.internal.timers.Timers;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.queue.internal.TimedTask;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pool that runs tasks after a delay, or again and again. The counterpart of the JDK's {@code
 * ScheduledThreadPoolExecutor}.
 *
 * <p>Every task, even one passed to {@code execute}, waits as a {@link ScheduledFuture} in an unbounded queue that
 * hands it out when it is due; those due at the same time start in the order in which they came. So the pool never
 * grows past its core size, or one thread if that is zero, and the maximum has no effect. Delays and periods are cut to
 * about 146 years.
 *
 * <p>Unlike in the JDK, a cancelled task leaves the queue at once by default, and a task that throws is told to the
 * {@link FailureListener}.
 *
 * <p>Memory consistency: as for {@link ThreadPool}; and each run of a periodic task happens-before the next, whichever
 * threads they are on.
 */
public class ScheduledThreadPool extends ThreadPool implements ScheduledExecutorService {
    private static final long DISTANT_NANOS = SECONDS.toNanos(5);

    private final TimerQueue queue;
    private final Timers timers;
    private final TimerFutures futures;
    private final Cadence fixedRate;
    private volatile boolean periodicTasksGoOn;
    private volatile boolean delayedTasksGoOn;

    /** The task that this thread's {@code execute} is passing to {@code schedule}. Only a subclass needs this. */
    private final @Nullable ThreadLocal<@Nullable Runnable> executing =
            getClass() == ScheduledThreadPool.class ? null : new ThreadLocal<>();

    /** Creates a scheduler with default threads that throws when it must refuse a task. */
    public ScheduledThreadPool(int corePoolSize) {
        this(corePoolSize, new AbortPolicy());
    }

    /** Creates a scheduler that throws when it must refuse a task. */
    public ScheduledThreadPool(int corePoolSize, ThreadFactory threadFactory) {
        this(corePoolSize, threadFactory, new AbortPolicy());
    }

    /** Creates a scheduler with default threads. */
    public ScheduledThreadPool(int corePoolSize, RejectionPolicy handler) {
        this(SchedulerBuilder.classic(corePoolSize).rejectionPolicy(handler));
    }

    /**
     * Creates a scheduler. It starts no thread until a task arrives.
     *
     * @param corePoolSize the threads to keep even when idle
     * @param threadFactory makes the threads
     * @param handler decides the fate of a task that comes after shutdown, or for which no thread can be had
     * @throws IllegalArgumentException if the core size is negative
     */
    public ScheduledThreadPool(int corePoolSize, ThreadFactory threadFactory, RejectionPolicy handler) {
        this(SchedulerBuilder.classic(corePoolSize).threadFactory(threadFactory).rejectionPolicy(handler));
    }

    /**
     * Creates the scheduler that the builder describes, for a subclass that overrides the hooks.
     *
     * @throws IllegalStateException as {@link SchedulerBuilder#build} does
     */
    protected ScheduledThreadPool(SchedulerBuilder builder) {
        this(builder, new TimerQueue());
    }

    @SuppressWarnings("this-escape") // Nothing calls back before the first task.
    private ScheduledThreadPool(SchedulerBuilder builder, TimerQueue queue) {
        super(builder.settings, new TimerQueuePlan(queue));
        this.queue = queue;
        this.fixedRate = builder.skipMissedRuns ? Cadence.FIXED_RATE_SKIPPING : Cadence.FIXED_RATE;
        this.delayedTasksGoOn = !builder.dropTimersAtShutdown;
        ShutdownPolicies shutdownPolicies = new ShutdownPolicies(
                parts.core,
                parts::discard,
                this::getContinueExistingPeriodicTasksAfterShutdownPolicy,
                this::getExecuteExistingDelayedTasksAfterShutdownPolicy);
        this.timers = new Timers(parts.core, parts.rule, shutdownPolicies, parts.futures, this::remove);
        this.futures = new TimerFutures(timers, parts.decorator, builder.keepGoingAfterFailure);
        queue.belongTo(timers);
        parts.safeShutdown.atEachShutdown(() -> shutdownPolicies.apply(queue));
    }

    /** Starts describing a scheduler. */
    public static SchedulerBuilder builder() {
        return new SchedulerBuilder();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
        long deadline = deadline(delay, unit);
        Runnable executed = executing == null ? null : executing.get();
        if (executing == null || executed == null) {
            return scheduleOnce(command, deadline);
        }
        // An override may wrap the task, and may schedule others beside it. A wrapper cannot be told from another task
        // with no delay, so until the task itself has come, each such task counts as one whose future nobody holds.
        boolean isTheTask = command == executed;
        executing.set(null); // What decorateTask or the policy schedules is never the task.
        try {
            return isTheTask || delay <= 0
                    ? place(decorated(command, futures.unobserved(command, deadline)))
                    : scheduleOnce(command, deadline);
        } finally {
            executing.set(isTheTask ? null : executed);
        }
    }

    private ScheduledFuture<?> scheduleOnce(Runnable command, long deadline) {
        parts.activities.taskScheduled(false);
        return place(decorated(command, futures.oneShot(command, deadline)));
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
        TimedTask<V> task = futures.oneShot(callable, deadline(delay, unit));
        task.queueAs(decorateTask(callable, task));
        parts.activities.taskScheduled(false);
        return place(task);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable command, long initialDelay, long period, TimeUnit unit) {
        return repeat(command, initialDelay, period, unit, fixedRate);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable command, long initialDelay, long delay, TimeUnit unit) {
        return repeat(command, initialDelay, delay, unit, Cadence.FIXED_DELAY);
    }

    /** Schedules the task with no delay. The hooks and the queue see a future that wraps it. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // That future reports its own failure.
    public void execute(Runnable task) {
        requireNonNull(task, "task is null");
        if (executing == null) {
            place(futures.unobserved(task, System.nanoTime()));
            return;
        }
        // Through the public method, where a subclass written for the JDK expects to see this very task.
        Runnable outer = executing.get(); // An override may call execute in its turn.
        executing.set(task);
        try {
            schedule(task, 0, NANOSECONDS);
        } finally {
            executing.set(outer);
        }
    }

    @Override
    public Future<?> submit(Runnable task) {
        return schedule(task, 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return schedule(RunnableCall.of(task, result), 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, NANOSECONDS);
    }

    @Override
    public boolean tryExecute(Runnable task) {
        // A rejection policy offers again what it was given, and that has its deadline already.
        if (task instanceof RunnableScheduledFuture) {
            return parts.admission.tryExecute(task);
        }
        TimedTask<?> timer = decorated(task, futures.unobserved(task, System.nanoTime()));
        parts.failures.submitted(timer);
        return parts.admission.tryExecute(timer);
    }

    /** Never waits, as the queue always has room. */
    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) {
        return tryExecute(task);
    }

    /**
     * Returns the object to queue, and to hand to the caller, for a runnable. Unless overridden, that is the task itself.
     * A decoration should pass {@code run}, {@code cancel} and {@code getDelay} on to it. It is due when the task is.
     */
    protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
            Runnable runnable, RunnableScheduledFuture<V> task) {
        return task;
    }

    /** As {@link #decorateTask(Runnable, RunnableScheduledFuture)}, for a callable. */
    protected <V extends @Nullable Object> RunnableScheduledFuture<V> decorateTask(
            Callable<V> callable, RunnableScheduledFuture<V> task) {
        return task;
    }

    /** Sets whether periodic tasks go on after {@link #shutdown}, until {@link #shutdownNow}. By default they end. */
    public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean value) {
        periodicTasksGoOn = value;
        applyShutdownPolicies();
    }

    /** Returns whether periodic tasks go on after {@link #shutdown}. */
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return periodicTasksGoOn;
    }

    /** Sets whether one-shot tasks that are not yet due at {@link #shutdown} still run. By default they do. */
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        delayedTasksGoOn = value;
        applyShutdownPolicies();
    }

    /** Returns whether one-shot tasks that are not yet due at {@link #shutdown} still run. */
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return delayedTasksGoOn;
    }

    /** Sets whether a cancelled task leaves the queue at once, as it does by default, or only when it is due. */
    public void setRemoveOnCancelPolicy(boolean value) {
        timers.setRemoveOnCancel(value);
    }

    /** Returns whether a cancelled task leaves the queue at once. */
    public boolean getRemoveOnCancelPolicy() {
        return timers.removesOnCancel();
    }

    private void applyShutdownPolicies() {
        if (isShutdown()) {
            parts.safeShutdown.shutdown();
        }
    }

    @Override
    void removeTasksNotDueWithin(long nanos, Consumer<Runnable> then) {
        queue.removeEach(task -> task.getDelay(NANOSECONDS) > nanos, then::accept);
    }

    @Override
    void beforeWaitingToClose() {
        for (Runnable task : queue) {
            long delay = ((Delayed) task).getDelay(NANOSECONDS);
            if (delay >= DISTANT_NANOS) {
                Throwable closer = new Throwable("It is due in " + Duration.ofSeconds(NANOSECONDS.toSeconds(delay))
                        + ". To wait less, call stop(limit), or build with dropTimersAtShutdown()");
                parts.failures.report(Failure.Kind.DELAYS_CLOSE, task, closer, task);
                return;
            }
        }
    }

    private static long deadline(long delay, TimeUnit unit) {
        return TimedTask.deadlineAfter(delay, requireNonNull(unit, "unit is null"));
    }

    private ScheduledFuture<?> repeat(
            Runnable command, long initialDelay, long period, TimeUnit unit, Cadence cadence) {
        requireNonNull(command, "task is null");
        long firstDeadline = deadline(initialDelay, unit);
        if (period <= 0) {
            throw new IllegalArgumentException("The time between runs must be positive, but is " + period + " " + unit);
        }
        parts.activities.taskScheduled(true);
        return place(decorated(command, futures.periodic(command, firstDeadline, unit.toNanos(period), cadence)));
    }

    private <V extends @Nullable Object> TimedTask<V> decorated(Runnable command, TimedTask<V> task) {
        task.queueAs(decorateTask(command, task));
        return task;
    }

    private <V extends @Nullable Object> ScheduledFuture<V> place(TimedTask<V> task) {
        if (executing == null) { // A subclass has seen the task, in decorateTask.
            TimerQueue.markUnshared(task);
        }
        parts.failures.submitted(task);
        parts.admission.execute(task);
        return task.queuedAs();
    }
}
