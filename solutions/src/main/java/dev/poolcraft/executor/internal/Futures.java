package dev.poolcraft.executor.internal;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Helpers that work on any implementation of {@link Future}. */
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

    /** Returns whether the task is a cancelled future, or a wrapper round one. */
    public static boolean isCancelled(Runnable task) {
        return TaskWrapper.innermost(task) instanceof Future<?> future && future.isCancelled();
    }

    /**
     * Does the last step of ending a future, again and again until there is memory for it. Somebody may be waiting for
     * that step alone, so giving up would be a hang. A failed attempt must leave it safe to make another.
     */
    public static <T> void retryOnOutOfMemory(T subject, Consumer<T> lastStep) {
        while (true) {
            try {
                lastStep.accept(subject);
                return;
            } catch (OutOfMemoryError full) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(10));
            }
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
        } catch (RuntimeException unprintable) {
            // The JDK's futures ask the failure for its message, and pass on what that throws in its place.
            return unprintable;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
