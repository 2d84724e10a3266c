package dev.poolcraft.internal.observation;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.internal.Handles;
import dev.poolcraft.worker.Worker;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one worker is doing. Only that worker writes here, and it avoids volatile writes, which would cost as much as its
 * lock does. So a reader may be a moment behind.
 */
final class Activity {
    private static final VarHandle TASK = Handles.of(MethodHandles.lookup(), Activity.class, "task", Runnable.class);

    /** Null in the sum of the workers that have left. */
    final @Nullable Worker worker;

    volatile @Nullable Runnable task;

    /** When the task started, if the pool times its tasks. */
    final AtomicLong startedNanos = new AtomicLong();

    /** The future of the same pool that the task is waiting for, if any. */
    volatile @Nullable Future<?> awaited;

    final Stopwatch queueWait = new Stopwatch();
    final Stopwatch runTime = new Stopwatch();

    /** How long the present task waited. For the worker alone. */
    long waitedNanos;

    /** When the last task ended. For the worker alone, like the next two. */
    long endedNanos;

    /** Whether the worker has since neither waited, nor started a thread, nor called a listener. */
    boolean justEnded;

    /** Whether the worker is known to clear {@link #justEnded} before it waits for a task. See {@code PollFirst}. */
    boolean pollsFirst;

    /** For the watchdog alone: the start of the last task that it reported. */
    long reportedStart;

    Activity(@Nullable Worker worker) {
        this.worker = worker;
    }

    void setTask(@Nullable Runnable queued) {
        TASK.setOpaque(this, queued);
    }

    static Activity of(Worker worker) {
        return (Activity) requireNonNull(worker.attachment());
    }
}
