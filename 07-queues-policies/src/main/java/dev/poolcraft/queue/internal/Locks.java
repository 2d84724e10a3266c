package dev.poolcraft.queue.internal;

import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spares the queues' chores their try-finally. The core operations spell theirs out. */
public final class Locks {

    private Locks() {}

    /** Returns the result of {@code action}, run while holding {@code lock}. */
    public static <T extends @Nullable Object> T holding(Lock lock, Supplier<T> action) {
        lock.lock();
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }
}
