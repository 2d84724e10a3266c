package dev.poolcraft.fetch;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** How an idle worker waits for a task. A pool can supply its own, to watch its idle workers or choose which wakes. */
public interface IdleWait {
    /** Waits for a task for as long as it takes. */
    Runnable take() throws InterruptedException;

    /** Waits for a task, and returns null if the worker has been idle for the given time. */
    @Nullable
    Runnable poll(long keepAliveNanos) throws InterruptedException;

    /** Returns the default, which just calls the queue's own {@code take} and timed {@code poll}. */
    static IdleWait on(BlockingQueue<Runnable> queue) {
        return new IdleWait() {
            @Override
            public Runnable take() throws InterruptedException {
                return queue.take();
            }

            @Override
            public @Nullable Runnable poll(long keepAliveNanos) throws InterruptedException {
                return queue.poll(keepAliveNanos, NANOSECONDS);
            }
        };
    }
}
