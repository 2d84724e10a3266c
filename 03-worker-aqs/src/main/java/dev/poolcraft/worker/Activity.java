package dev.poolcraft.worker;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Where task hooks can note what a worker is doing, for a monitor to read. Only that worker writes here, and with no
 * fence, which would cost as much as its lock does. So a reader may be a moment behind.
 *
 * @param task the task that is running, or null
 * @param startedNanos when it started, if the pool times its tasks
 */
public record Activity(AtomicReference<@Nullable Runnable> task, AtomicLong startedNanos) {
    Activity() {
        this(new AtomicReference<>(), new AtomicLong());
    }
}
