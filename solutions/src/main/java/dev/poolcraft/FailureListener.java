package dev.poolcraft;

import dev.poolcraft.internal.reporting.FailureLog;

/** Hears of every task that throws or is dropped, and of every thread that cannot be started. */
@FunctionalInterface
public interface FailureListener {
    /**
     * Called on the thread where the failure happened, so it should be quick and must not wait for the pool. Whatever
     * it throws is logged, and changes nothing else.
     */
    void onFailure(Failure failure);

    /**
     * Returns a listener like the one that each pool starts with. It logs to the {@link System.Logger} {@code
     * dev.poolcraft}: at INFO what a future also holds, and the rest at WARNING, except what an uncaught exception
     * handler is about to get. Of each kind it logs ten a minute and counts the others; a periodic task that stops is
     * always logged.
     */
    static FailureListener logging() {
        return new FailureLog(System::nanoTime);
    }
}
