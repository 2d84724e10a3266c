package dev.poolcraft.shutdown;

import dev.poolcraft.dispatch.internal.TaskRemover;
import dev.poolcraft.dispatch.internal.TerminationCheck;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;

/** Takes tasks out of the queue before a worker does. The task removed may be the last that a shutdown waited for. */
public final class QueueCleaner implements TaskRemover {
    private final BlockingQueue<Runnable> queue;
    private final TerminationCheck termination;

    /** Creates the cleaner of one pool's queue. */
    public QueueCleaner(BlockingQueue<Runnable> queue, TerminationCheck termination) {
        this.queue = queue;
        this.termination = () -> {
            try {
                termination.tryTerminate();
            } catch (OutOfMemoryError full) {
                // The caller must still learn that the task was removed. The library's pool repeats the check later.
            }
        };
    }

    /**
     * Removes the task if it is still queued, and then checks for termination. A future is not cancelled.
     *
     * @return whether this call removed it; if so, no worker got it
     */
    @Override
    public boolean remove(Runnable task) {
        boolean removed = queue.remove(task);
        termination.tryTerminate();
        return removed;
    }

    /**
     * Removes every queued task that is a cancelled {@link Future}, and then checks for termination. The other tasks
     * stay in the queue throughout, and in their order.
     */
    public void purge() {
        queue.removeIf(task -> task instanceof Future<?> future && future.isCancelled());
        termination.tryTerminate();
    }
}
