package dev.poolcraft.internal.admission;

import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.queues.QueuedTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a worker from starting a task that has been queued for too long, which it may get to before the watchdog does.
 * Such a task goes to {@code expire}, and so reaches no hook and does not count as completed.
 */
public record SkipExpired(IdleWait plainWait, long limitNanos, Consumer<Runnable> expire) implements IdleWait {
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
        expire.accept(task);
        // To getTask this means "look again". A shutdown or a resize may have passed us over while we were busy.
        throw new InterruptedException();
    }
}
