package dev.poolcraft.internal.observation;

import dev.poolcraft.Failure;
import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.worker.Worker;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Detects thread starvation deadlock: every worker waits for a future of the same pool, and the tasks that would end
 * those futures are in the queue. The last worker to begin its wait finds this out, so no extra thread is needed.
 */
public final class Starvation {

    /** A wait for a future, to be closed when it ends. */
    public interface Wait extends AutoCloseable {
        @Override
        void close();
    }

    /** A wait that is not watched. */
    public static final Wait NO_WAIT = () -> {};

    private final PoolState pool;
    private final Activities activities;
    private final Failures failures;

    /** A task that was queued at the last report. While it still is, this is the same deadlock. */
    @GuardedBy("this")
    private WeakReference<Object> reported = new WeakReference<>(null);

    public Starvation(PoolState pool, Activities activities, Failures failures) {
        this.pool = pool;
        this.activities = activities;
        this.failures = failures;
    }

    /** Called by any thread that is about to wait for one of the pool's futures. */
    public Wait waitFor(Future<?> future) {
        Activity activity = future.isDone() ? null : activities.ofThisThread();
        if (activity == null) {
            return NO_WAIT;
        }
        Wait wait = () -> activity.awaited = null;
        // We write our own wait and then read the others'. Of two workers that begin together, one sees both.
        activity.awaited = future;
        check();
        return wait;
    }

    /** Reports the deadlock if there is one. It must also be called when a worker leaves. Never throws. */
    public void check() {
        try {
            List<Worker> workers = activities.workers();
            Runnable stuck = allWait(workers) ? firstAwaitedInQueue(workers) : null;
            // Once more, since a future may have ended while we searched the queue.
            if (stuck != null && allWait(workers) && isNew(stuck)) {
                String message = "All " + workers.size() + " of the pool's threads wait for its own futures";
                failures.report(Failure.Kind.STARVED, stuck, Stacks.of(message, activities.dump()), stuck);
            }
        } catch (OutOfMemoryError | RuntimeException cannotSearch) {
            // The heap is full, or the user's queue has no iterator. The caller's wait must not fail on that account.
        }
    }

    private boolean allWait(List<Worker> workers) {
        for (Worker worker : workers) {
            Future<?> awaited = Activity.of(worker).awaited;
            if (awaited == null || awaited.isDone()) {
                return false;
            }
        }
        // If the count is higher, a new worker is on its way into the set, and it will take a queued task.
        return !workers.isEmpty() && workers.size() == pool.ctl().workerCount();
    }

    /** Returns null if some awaited future is neither queued nor with a worker, since another thread may be running it. */
    private @Nullable Runnable firstAwaitedInQueue(List<Worker> workers) {
        Set<Object> notFound = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Worker worker : workers) {
            Future<?> awaited = Activity.of(worker).awaited;
            notFound.add(awaited instanceof Runnable task ? TaskWrapper.innermost(task) : awaited);
        }
        for (Worker worker : workers) {
            Runnable running = Activity.of(worker).task;
            if (running != null) {
                notFound.remove(TaskWrapper.innermost(QueuedTask.unwrap(running)));
            }
        }
        Runnable first = null;
        for (Iterator<Runnable> queued = pool.queue().iterator(); queued.hasNext() && !notFound.isEmpty(); ) {
            Runnable task = TaskWrapper.innermost(queued.next());
            if (notFound.remove(task) && first == null) {
                first = task;
            }
        }
        return notFound.isEmpty() ? first : null;
    }

    private synchronized boolean isNew(Runnable stuck) {
        boolean isNew = !reported.refersTo(stuck);
        reported = new WeakReference<>(stuck);
        return isNew;
    }
}
