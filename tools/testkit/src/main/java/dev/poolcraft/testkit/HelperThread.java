package dev.poolcraft.testkit;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.ThrowingSupplier;

/** A named thread that plays one part in a test. If it throws, the test fails. */
public final class HelperThread<T> {
    private final Thread thread;
    private volatile @Nullable T result;
    private volatile @Nullable Throwable failure;

    private HelperThread(String name, ThrowingSupplier<? extends @Nullable T> body) {
        Supervisor supervisor = Supervisor.current();
        thread = new Thread(() -> run(body, supervisor), name);
        thread.setDaemon(true);
    }

    static <T> HelperThread<T> start(String name, ThrowingSupplier<? extends @Nullable T> body) {
        HelperThread<T> helper = new HelperThread<>(name, body);
        helper.thread.start();
        return helper;
    }

    private void run(ThrowingSupplier<? extends @Nullable T> body, Supervisor supervisor) {
        try {
            result = body.get();
        } catch (Throwable thrown) {
            failure = thrown;
            supervisor.fail(thrown);
        }
    }

    /** The thread itself. */
    public Thread thread() {
        return thread;
    }

    /** Waits until the thread is parked or waits for a monitor, and fails if it ends instead. */
    public HelperThread<T> awaitBlocked() {
        Poll.untilBlocked(thread);
        return this;
    }

    /** Interrupts the thread. */
    public void interrupt() {
        thread.interrupt();
    }

    /** Waits for the thread to end, and returns its result. */
    public @Nullable T join() throws InterruptedException {
        thread.join();
        if (failure != null) {
            throw new AssertionError("Thread \"" + thread.getName() + "\" failed", failure);
        }
        return result;
    }
}
