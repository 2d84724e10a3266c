package dev.poolcraft.internal.observation;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.fetch.IdleWait;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Saves a busy pool a reading of the clock. A task needs three: when it is submitted, when it starts and when it ends.
 * But if a worker finds it without waiting, the end of the last task serves as its start.
 */
public record PollFirst(BlockingQueue<Runnable> queue, IdleWait idle, Activities activities) implements IdleWait {
    @Override
    public Runnable take() throws InterruptedException {
        Runnable ready = ready();
        return ready != null ? ready : idle.take();
    }

    @Override
    public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
        Runnable ready = ready();
        return ready != null ? ready : idle.poll(keepAliveNanos);
    }

    private @Nullable Runnable ready() throws InterruptedException {
        Runnable task = queue.poll(0, NANOSECONDS);
        Activity aboutToWait = task == null ? activities.ofThisThread() : null;
        if (aboutToWait != null) {
            aboutToWait.pollsFirst = true;
            aboutToWait.justEnded = false;
        }
        return task;
    }
}
