package dev.poolcraft;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.dispatch.internal.SizeLimit;
import dev.poolcraft.dispatch.internal.TaskRemover;
import dev.poolcraft.executor.NamedThreadFactory;
import dev.poolcraft.executor.TaskFuture;
import dev.poolcraft.executor.internal.Futures;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.admission.Admission;
import dev.poolcraft.internal.admission.AdmissionRule;
import dev.poolcraft.internal.admission.Cancellations;
import dev.poolcraft.internal.admission.IdleWorkers;
import dev.poolcraft.internal.admission.Recovery;
import dev.poolcraft.internal.admission.SecondChance;
import dev.poolcraft.internal.futures.Decorator;
import dev.poolcraft.internal.futures.Droppable;
import dev.poolcraft.internal.futures.PoolFuture;
import dev.poolcraft.internal.futures.PoolFutures;
import dev.poolcraft.internal.observation.Activities;
import dev.poolcraft.internal.observation.Expiry;
import dev.poolcraft.internal.observation.FailureLog;
import dev.poolcraft.internal.observation.Failures;
import dev.poolcraft.internal.observation.PollFirst;
import dev.poolcraft.internal.observation.Starvation;
import dev.poolcraft.internal.observation.Watchdog;
import dev.poolcraft.internal.queues.AdaptiveSpin;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.internal.queues.UnwrappingQueue;
import dev.poolcraft.queue.internal.Cadence;
import dev.poolcraft.shutdown.PoolCore;
import dev.poolcraft.shutdown.PoolHooks;
import dev.poolcraft.worker.Worker;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one pool, put together: the seven layers in a {@link PoolCore}, and what plugs into them. Tasks go in
 * through {@link #admission}. The layers call back through {@link Hooks}, at the end of this file.
 */
final class PoolParts {

    /** The public pool's methods that a subclass may override, which its parts must therefore call. */
    interface Overridable {
        ThreadFactory getThreadFactory();

        void beforeExecute(Thread thread, Runnable task);

        void afterExecute(Runnable task, @Nullable Throwable failure);

        void terminated();

        boolean remove(Runnable task);
    }

    private static final AtomicLong UNNAMED_POOLS = new AtomicLong();

    static {
        // A switch on an enum builds a table at its first use. If the heap is full just then, the class stays broken
        // for the life of the JVM, and no pool could ever shut down. So the layers' switches are first used here.
        RunState.RUNNING.canMoveTo(RunState.STOP);
        SizeLimit.ONE.of(new PoolLimits(1, 1, 0, false));
        Cadence.FIXED_DELAY.nextDeadline(0, 1, 0);
    }

    final String name;
    final boolean single;
    final boolean priorities;
    final boolean timing;

    final PoolCore core;
    final Admission admission;
    final AdmissionRule rule;
    final Recovery recovery;
    final SafeShutdown safeShutdown;
    final Activities activities;
    final Failures failures;
    final PoolFutures futures;
    final @Nullable Decorator decorator;

    /** The queue that holds the tasks. The core's may be a view of it. */
    final BlockingQueue<Runnable> queue;

    final TerminationActions terminationActions = new TerminationActions();
    final LongAdder rejected = new LongAdder();
    volatile ThreadFactory threadFactory;
    volatile RejectionPolicy policy;
    volatile @Nullable Throwable lastStartFailure;

    private final QueuePlan plan;
    private final PoolView pool;
    private final Overridable overridable;
    private final boolean wrapsTasks;

    /** A subclass may make futures of any class. */
    private final boolean subclassed;

    private final boolean holdsForeignFutures;
    private final Starvation starvation;
    private final @Nullable Watchdog watchdog;

    PoolParts(PoolSettings settings, QueuePlan plan, PoolView pool, Overridable overridable, boolean subclassed) {
        this.name = settings.name != null ? settings.name : "poolcraft-" + UNNAMED_POOLS.incrementAndGet();
        this.single = settings.single;
        this.priorities = settings.priorities;
        this.timing = settings.timing;
        this.policy = settings.policy;
        this.threadFactory = settings.threadFactory != null ? settings.threadFactory : new NamedThreadFactory(name);
        this.decorator = settings.decorator != null ? new Decorator(settings.decorator, this::discard) : null;
        this.pool = pool;
        this.subclassed = subclassed;
        this.plan = plan;
        this.holdsForeignFutures = plan.holdsForeignFutures();
        this.overridable = overridable;
        this.queue = plan.queue();
        this.wrapsTasks = plan.wrapsTasks();
        PoolState state = new PoolState(settings.limits(), wrapsTasks ? new UnwrappingQueue(queue, this::wrap) : queue);

        FailureListener listener = settings.listener != null ? settings.listener : FailureListener.logging();
        this.failures = new Failures(name, listener, settings.traceSubmissions);
        this.activities = new Activities(state.workers(), timing, plan::oldest);
        this.starvation = new Starvation(state, activities, failures);
        this.futures =
                new PoolFutures(failures, starvation, settings.priorities, new AdaptiveSpin(), new Cancellations());

        boolean tasksExpire = settings.maxQueueWaitNanos != Watchdog.Limits.OFF;
        IdleWait onQueue = plan.idleWait(state);
        if (timing && plan.mayPollFirst() && !tasksExpire) { // Dropping an expired task may take any time.
            onQueue = new PollFirst(queue, onQueue, activities);
        }
        IdleWorkers idle = new IdleWorkers(state, onQueue, settings.growth);
        Expiry expiry =
                new Expiry(idle, settings.maxQueueWaitNanos, state.ctl(), activities, this::reconsider, this::drop);
        IdleWait wait = tasksExpire ? expiry : idle;
        this.core = new PoolCore(name, state, this::newThread, (queued, view) -> refused(queued), wait, new Hooks());
        this.rule = plan.rule(core, idle);
        this.safeShutdown = new SafeShutdown(core, this::discard, failures, helperThreads("rescue"));
        this.recovery = safeShutdown.recovery;
        SecondChance secondChance =
                new SecondChance(core, rule, futures.cancellations(), activities::aWorkerIsBetweenTasks);
        this.admission = new Admission(core, rule, secondChance, recovery, this::reject);

        Watchdog.Limits limits = new Watchdog.Limits(
                settings.alertAfterRunningNanos, settings.alertAfterWaitingNanos, settings.maxQueueWaitNanos);
        this.watchdog = limits.anyIsSet()
                ? new Watchdog(limits, core, activities, failures, expiry, helperThreads("watchdog"))
                : null;
    }

    private ThreadFactory helperThreads(String job) {
        return new NamedThreadFactory(name + "-" + job, /* daemon= */ true);
    }

    private Thread newThread(Runnable worker) {
        activities.workerCreated((Worker) worker);
        return overridable.getThreadFactory().newThread(worker);
    }

    /** Returns what stands for the task inside the pool: by default, the task itself. */
    Runnable wrap(Runnable task) {
        requireNonNull(task, "task is null");
        if (!wrapsTasks) {
            return task;
        }
        Runnable body = decorator == null ? task : decorator.decorate(task);
        QueuedTask queued = new QueuedTask(task, body, timing ? System.nanoTime() : 0);
        failures.submitted(queued);
        return queued;
    }

    // The core is made before the two parts that these call, although it needs them.

    private void reconsider() {
        rule.reconsider();
    }

    private void refused(Runnable queued) {
        admission.refused(queued);
    }

    private void reject(Runnable queued) {
        Runnable task = plan.asRefused(queued);
        rejected.increment();
        RejectionPolicy current = policy;
        if (!plan.isDue(queued) && current.runsTaskOnCaller() && !core.isShutdown()) {
            throw pool.refusal(task); // The caller would run the timer early.
        }
        current.rejectedExecution(task, pool);
        if (mayBeForeignFuture(task) && current.runsTaskOnCaller()) {
            futures.reportIfFailedForeignFuture(task);
        }
    }

    /** Tests for classes, which is far cheaper than testing for an interface, since this is done for every task. */
    private boolean mayBeForeignFuture(Runnable task) {
        return holdsForeignFutures && (task instanceof TaskFuture ? !(task instanceof PoolFuture) : subclassed);
    }

    /** Ends a task that will never run. Never throws, since the caller may have more such tasks in hand. */
    void discard(Runnable queued) {
        drop(queued, null);
    }

    /**
     * Every drop in a pool comes here. {@link PoolCore#discard} would not do: its hook is called after the cancel, too
     * late to tell a drop from a future that its holder had cancelled, or to keep the task's name.
     */
    private void drop(Runnable queued, @Nullable Throwable reason) {
        Runnable task = QueuedTask.unwrap(queued);
        boolean cancelledEarlier = false;
        try {
            cancelledEarlier = Futures.isCancelled(task);
            if (TaskWrapper.innermost(task) instanceof Droppable future) {
                future.drop();
            }
            Futures.cancelIfFuture(task);
        } catch (Throwable thrown) {
            FailureLog.error("A future threw as it was dropped", thrown);
        }
        if (!cancelledEarlier) {
            failures.report(Failure.Kind.DROPPED, plan.asDropped(queued), reason, queued);
        }
        try {
            // The task may have come out of the queue, and been the last that a shutdown was waiting for.
            recovery.afterRemoval();
        } catch (Throwable thrown) {
            FailureLog.error("The terminated hook threw", thrown);
        }
    }

    /** The calls that come up from the layers. */
    private final class Hooks implements PoolHooks {
        @Override
        public void workerStarted(Worker worker) {
            try {
                activities.workerStarted(worker);
            } catch (OutOfMemoryError full) {
                // This worker's waits go unwatched, but its first task must run.
            }
            if (watchdog != null) {
                watchdog.start();
            }
        }

        @Override
        public void beforeExecute(Worker worker, Runnable queued) {
            try {
                // For a moment we had a task and still counted as idle, and a submitter may have relied on that.
                rule.reconsider();
                activities.taskStarts(worker, queued);
                overridable.beforeExecute(worker.thread(), QueuedTask.unwrap(queued));
            } catch (Throwable veto) {
                worker.countCompletedTask(); // As the JDK's pool does.
                discard(queued);
                throw veto;
            }
        }

        @Override
        public void afterExecute(Worker worker, Runnable queued, @Nullable Throwable failure) {
            Runnable task = QueuedTask.unwrap(queued);
            try {
                if (failure != null) {
                    failures.report(Failure.Kind.UNCAUGHT, task, failure, queued);
                } else if (mayBeForeignFuture(task)) {
                    futures.reportIfFailedForeignFuture(task);
                }
                overridable.afterExecute(task, failure);
            } finally {
                activities.taskEnded(worker);
            }
        }

        @Override
        public void workerStartFailed(Throwable cause) {
            lastStartFailure = cause;
            recovery.startRetryThread();
            failures.report(Failure.Kind.NO_THREAD, null, cause, null);
        }

        @Override
        public void workerExited() {
            try {
                activities.workerExited();
                rule.reconsider();
                starvation.check();
                if (watchdog != null) {
                    watchdog.wake();
                }
            } finally {
                recovery.workerExited();
            }
        }

        @Override
        public boolean takeBack(Runnable queued, TaskRemover plainly) {
            try {
                // A subclass expects to see its remove called, but that takes a task, which may be queued twice.
                boolean removed = queued instanceof QueuedTask ? plainly.remove(queued) : overridable.remove(queued);
                recovery.afterRemoval();
                return removed;
            } catch (OutOfMemoryError full) {
                recovery.afterError();
                return false; // It is still queued, so it counts as accepted, and will be run or dropped.
            }
        }

        @Override
        public void onShutdown() {
            safeShutdown.onShutdown();
        }

        @Override
        public List<Runnable> newDrainList() {
            return safeShutdown.drainList();
        }

        @Override
        public void terminated() {
            recovery.poolTerminated();
            if (watchdog != null) {
                watchdog.wake(); // No worker may have been left to do so as it exited.
            }
            try {
                overridable.terminated();
            } catch (Throwable failure) {
                if (!safeShutdown.isHandingBack()) {
                    throw failure;
                }
                // Thrown from shutdownNow, it would take the drained tasks with it.
                Thread self = Thread.currentThread();
                self.getUncaughtExceptionHandler().uncaughtException(self, failure);
            } finally {
                failures.flush();
                terminationActions.runAll();
            }
        }
    }
}
