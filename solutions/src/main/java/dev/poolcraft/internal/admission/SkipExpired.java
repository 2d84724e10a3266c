package dev.poolcraft.internal.admission;

import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.queues.QueuedTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a worker from starting a task that has been queued for too long, which it may get to before the watchdog does.
 * Such a task goes to {@code expire}, and so reaches no hook and does not count as completed.
 */
@SuppressWarnings("UnusedVariable") // Clearing a variable counts as a use to the garbage collector.
public record SkipExpired(IdleWait plainWait, long limitNanos, Consumer<Runnable> expire) implements IdleWait {
    @Override
    public Runnable take() throws InterruptedException {
        Runnable task = plainWait.take();
        while (hasExpired(task)) {
            expire.accept(task);
            task = null; // Or this frame would keep the task for as long as the worker is idle.
            task = plainWait.take();
        }
        return task;
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        Runnable task = plainWait.poll(keepAliveNanos);
        while (task != null && hasExpired(task)) {
            expire.accept(task);
            task = null;
            task = plainWait.poll(keepAliveNanos);
        }
        return task;
    }

    private boolean hasExpired(Runnable task) {
        return QueuedTask.nanosWaited(task, System.nanoTime()) >= limitNanos;
    }
}
