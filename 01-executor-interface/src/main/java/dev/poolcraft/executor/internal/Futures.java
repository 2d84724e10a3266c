package dev.poolcraft.executor.internal;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Chores on futures of any make. */
public final class Futures {
    private Futures() {}

    /** Cancels each future that has not ended, and interrupts those that are running. */
    public static void cancelAll(List<? extends Future<?>> futures) {
        // Newest first: interrupting an early task frees its worker, which would start a later one not yet cancelled.
        for (int i = futures.size() - 1; i >= 0; i--) {
            futures.get(i).cancel(true);
        }
    }

    /** Ends the future of a task that will never run, so that nobody waits for it forever. */
    public static void cancelIfFuture(Runnable task) {
        if (task instanceof Future<?> future) {
            future.cancel(false);
        }
    }

    /** Returns what the future's task threw, or null if it has not ended that way. Never waits. */
    public static @Nullable Throwable failureOf(Future<?> future) {
        if (!future.isDone() || future.isCancelled()) {
            return null;
        }
        // Some futures throw at an interrupted caller even when they are done.
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    future.get();
                    return null;
                } catch (InterruptedException again) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException failed) {
            return failed.getCause();
        } catch (CancellationException cancelled) {
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
