package dev.poolcraft.race.run;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A real thread that runs fibers, one after another. The {@code Thread} objects that the code under
 * test makes are never really started, which saves creating threads for each schedule.
 */
public final class CarrierThread extends Thread {
    final CarrierPool pool;

    @Nullable
    Fiber fiber;

    volatile @Nullable Runnable task;

    /** False once a fiber may have left a value in one of this thread's real thread-locals. */
    boolean reusable = true;

    CarrierThread(CarrierPool pool) {
        super(null, null, "race-explorer", 0, /* inheritThreadLocals= */ false);
        // On newer JDKs, a thread that inherits no thread-locals does not inherit this either.
        setContextClassLoader(Thread.currentThread().getContextClassLoader());
        this.pool = pool;
        setDaemon(true);
    }

    @Override
    public void run() {
        while (reusable) {
            // Read first: a task is only assigned while the pool is open, so none can be missed.
            boolean closed = pool.isClosed();
            Runnable next = task;
            if (next != null) {
                task = null;
                next.run();
                pool.release(this);
            } else if (closed) {
                return;
            } else {
                LockSupport.park(pool);
            }
        }
    }

    /** JDK code that restores an interrupt finds the carrier as its current thread, but means the fiber. */
    @Override
    public void interrupt() {
        if (Thread.currentThread() == this && fiber != null) {
            fiber.thread.interrupt();
        } else {
            super.interrupt();
        }
    }
}
