package dev.poolcraft;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.internal.idle.LastWorkerSleep;
import dev.poolcraft.internal.timers.ShutdownPolicies;
import dev.poolcraft.internal.timers.TimerDispatcher;
import dev.poolcraft.internal.timers.TimerFutures;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.queue.internal.TimedTask;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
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
 */
public class ScheduledThreadPool extends ThreadPool implements ScheduledExecutorService {
    private final ShutdownPolicies shutdownPolicies;
    private final TimerDispatcher dispatcher;
    private final TimerFutures futures;
    private final LastWorkerSleep lastWorker;
    private final Cadence fixedRate;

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
    @SuppressWarnings("this-escape") // Nothing calls back before the first task.
    protected ScheduledThreadPool(SchedulerBuilder settings) {
        super(settings);
        this.lastWorker = (LastWorkerSleep) idleWait;
        this.fixedRate = settings.skipMissedRuns ? Cadence.FIXED_RATE_SKIPPING : Cadence.FIXED_RATE;
        this.shutdownPolicies = new ShutdownPolicies(core, !settings.dropTimersAtShutdown);
        this.dispatcher = new TimerDispatcher(core, placement, shutdownPolicies, failures, this::remove);
        this.futures = new TimerFutures(dispatcher, failures, taskDecorator, settings.keepGoingAfterFailure);
    }

    /** Starts describing a scheduler. */
    public static SchedulerBuilder builder() {
        return new SchedulerBuilder();
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
        return place(oneShot(command, deadline(delay, unit)));
    }

    @Override
    public <V extends @Nullable Object> ScheduledFuture<V> schedule(Callable<V> callable, long delay, TimeUnit unit) {
        TimedTask<V> task = futures.oneShot(callable, deadline(delay, unit));
        task.queueAs(decorateTask(callable, task));
        return place(task.queuedAs());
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
        // Through the public method, where a subclass written for the JDK expects to see every task.
        schedule(new Executed(requireNonNull(task, "task is null")), 0, NANOSECONDS);
    }

    @Override
    public Future<?> submit(Runnable task) {
        return schedule(task, 0, NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        requireNonNull(task, "task is null");
        return submit(() -> {
            task.run();
            return result;
        });
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return schedule(task, 0, NANOSECONDS);
    }

    @Override
    public boolean tryExecute(Runnable task) {
        // A rejection policy offers again what it was given, and that has its deadline already.
        return task instanceof RunnableScheduledFuture<?> timed
                ? dispatcher.enqueue(timed)
                : dispatcher.enqueue(oneShot(new Executed(requireNonNull(task, "task is null")), System.nanoTime()));
    }

    /** Never waits, as the queue always has room. */
    @Override
    public boolean tryExecute(Runnable task, long timeout, TimeUnit unit) {
        return tryExecute(task);
    }

    /**
     * Returns the object to queue, and to hand to the caller, for a runnable. Unless overridden, that is the task itself.
     * A decoration should pass {@code run}, {@code cancel}, {@code getDelay} and {@code compareTo} on to it.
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
        shutdownPolicies.setPeriodicTasksGoOn(value);
    }

    /** Returns whether periodic tasks go on after {@link #shutdown}. */
    public boolean getContinueExistingPeriodicTasksAfterShutdownPolicy() {
        return shutdownPolicies.periodicTasksGoOn();
    }

    /** Sets whether one-shot tasks that are not yet due at {@link #shutdown} still run. By default they do. */
    public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean value) {
        shutdownPolicies.setDelayedTasksGoOn(value);
    }

    /** Returns whether one-shot tasks that are not yet due at {@link #shutdown} still run. */
    public boolean getExecuteExistingDelayedTasksAfterShutdownPolicy() {
        return shutdownPolicies.delayedTasksGoOn();
    }

    /** Sets whether a cancelled task leaves the queue at once, as it does by default, or only when it is due. */
    public void setRemoveOnCancelPolicy(boolean value) {
        dispatcher.setRemoveOnCancel(value);
    }

    /** Returns whether a cancelled task leaves the queue at once. */
    public boolean getRemoveOnCancelPolicy() {
        return dispatcher.removesOnCancel();
    }

    /** Takes a task out of the queue, and says whether it was there. Pass the future that scheduling returned. */
    @Override
    public boolean remove(Runnable task) {
        boolean removed = super.remove(task);
        lastWorker.wakeIfQueueIsEmpty();
        return removed;
    }

    @Override
    public void purge() {
        super.purge();
        lastWorker.wakeIfQueueIsEmpty();
    }

    @Override
    List<Runnable> removeTasksNotDueWithin(long nanos) {
        List<Runnable> removed = new ArrayList<>();
        for (Runnable task : core.getQueue().toArray(new Runnable[0])) {
            if (((Delayed) task).getDelay(NANOSECONDS) > nanos && remove(task)) {
                removed.add(task);
            }
        }
        return removed;
    }

    @Override
    Runnable asSubmitted(Runnable queued) {
        return TimerFutures.asSubmitted(queued);
    }

    /** Our futures report for themselves, which works inside a decoration too. */
    @Override
    void reportFailureInside(Runnable task) {}

    @Override
    void onShutdown() {
        shutdownPolicies.apply();
    }

    private static long deadline(long delay, TimeUnit unit) {
        return TimedTask.deadlineAfter(delay, requireNonNull(unit, "unit is null"));
    }

    private RunnableScheduledFuture<?> oneShot(Runnable command, long deadline) {
        if (!(command instanceof Executed executed)) {
            return decorated(command, futures.oneShot(command, deadline));
        }
        return decorated(executed.task(), futures.carrier(executed.task(), deadline));
    }

    private ScheduledFuture<?> repeat(
            Runnable command, long initialDelay, long period, TimeUnit unit, Cadence cadence) {
        requireNonNull(command, "task is null");
        long firstDeadline = deadline(initialDelay, unit);
        if (period <= 0) {
            throw new IllegalArgumentException("The time between runs must be positive, but is " + period + " " + unit);
        }
        return place(decorated(command, futures.periodic(command, firstDeadline, unit.toNanos(period), cadence)));
    }

    private <V extends @Nullable Object> RunnableScheduledFuture<V> decorated(Runnable command, TimedTask<V> task) {
        task.queueAs(decorateTask(command, task));
        return task.queuedAs();
    }

    private <V extends @Nullable Object> ScheduledFuture<V> place(RunnableScheduledFuture<V> task) {
        if (!dispatcher.enqueue(task)) {
            reject(task);
        }
        return task;
    }

    /** Marks a task on its way from {@code execute} through {@code schedule}. */
    private record Executed(Runnable task) implements Runnable {
        @Override
        public void run() {
            task.run();
        }
    }
}
