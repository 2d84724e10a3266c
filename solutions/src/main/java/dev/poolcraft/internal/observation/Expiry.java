package dev.poolcraft.internal.observation;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.worker.Worker;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Drops the tasks that have been queued for too long. The {@link Watchdog} finds most of them, but a worker may get to
 * one first, so workers wait through this too. Such a task reaches no hook and does not count as completed.
 *
 * @param workerBecameBusy lets the pool start another worker for the tasks that were counting on this one
 * @param drop ends a task, and reports it with the given reason
 */
public record Expiry(
        IdleWait plainWait,
        long limitNanos,
        Ctl ctl,
        Activities activities,
        Runnable workerBecameBusy,
        BiConsumer<Runnable, @Nullable Throwable> drop)
        implements IdleWait {

    @Override
    public Runnable take() throws InterruptedException {
        return unlessExpired(plainWait.take());
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        Runnable task = plainWait.poll(keepAliveNanos);
        return task == null ? null : unlessExpired(task);
    }

    private Runnable unlessExpired(Runnable task) throws InterruptedException {
        if (QueuedTask.nanosWaited(task, System.nanoTime()) < limitNanos) {
            return task;
        }
        expireAsBusyWorker(task);
        // To getTask this means "look again". A shutdown or a resize may have passed us over while we were busy.
        throw new InterruptedException();
    }

    /** A drop runs the user's code, which must not get an interrupt that was meant for an idle worker. */
    private void expireAsBusyWorker(Runnable queued) {
        Activity activity = activities.ofThisThread(); // Null if the heap was full when the worker started.
        Worker worker = activity == null ? null : activity.worker;
        if (worker != null) {
            worker.lock();
        }
        try {
            if (Thread.interrupted() && ctl.state().isAtLeast(RunState.STOP)) {
                Thread.currentThread().interrupt();
            }
            workerBecameBusy.run();
        } finally {
            expire(queued);
            if (worker != null) {
                worker.unlock();
            }
        }
    }

    /** Ends a task that has been taken out of the queue. Never throws. */
    void expire(Runnable queued) {
        Throwable reason = null;
        try {
            reason = new TimeoutException("It waited for more than " + NANOSECONDS.toMillis(limitNanos) + " ms");
        } catch (OutOfMemoryError full) {
            // The report goes without its reason.
        }
        drop.accept(queued, reason);
    }
}
