package dev.poolcraft.internal.observation;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.fetch.IdleWait;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Takes a task that is ready at once, and otherwise calls {@code beforeWaiting} and waits. */
record PollFirst(BlockingQueue<Runnable> queue, IdleWait idle, Runnable beforeWaiting) implements IdleWait {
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
        if (task == null) {
            beforeWaiting.run();
        }
        return task;
    }
}
