package dev.poolcraft.internal.placement;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;
import dev.poolcraft.dispatch.internal.PoolState;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps trying to start a worker for queued tasks that have none, because threads could not be had.
 *
 * <p>The tries are made by a thread of its own, which does not come from the pool's factory and lives only while tasks
 * are stranded. If the JVM cannot give that one either, a worker on its way out stays to do the job.
 */
public final class Rescue {
    private static final long FIRST_PAUSE_NANOS = MILLISECONDS.toNanos(10);
    private static final long LONGEST_PAUSE_NANOS = SECONDS.toNanos(1);

    private final PoolState pool;
    private final Runnable startWorker;
    private final ThreadFactory rescuers;
    private final AtomicBoolean underWay = new AtomicBoolean();
    private volatile @Nullable Thread rescuer;

    /** Creates a rescue that calls {@code startWorker} for each try, on a thread from {@code rescuers}. */
    public Rescue(PoolState pool, Runnable startWorker, ThreadFactory rescuers) {
        this.pool = pool;
        this.startWorker = startWorker;
        this.rescuers = rescuers;
    }

    /** Makes one try on the calling thread, if tasks are stranded. */
    public void tryNow() {
        if (tasksAreStranded()) {
            startWorker.run();
        }
    }

    /** To be called when a worker has failed to start. */
    public void workerStartFailed() {
        if (!claim()) {
            return;
        }
        try {
            rescuers.newThread(this::keepTrying).start();
        } catch (OutOfMemoryError noThreadAtAll) {
            // The failure that brought us here has been reported. The next exit, shutdown or task tries again.
            underWay.set(false);
        }
    }

    /** To be called by a worker that has left the pool. It returns at once unless nobody else can help. */
    public void workerExited() {
        if (claim()) {
            // It may only be that another thread is about to start the worker, so no pause before the first try.
            tryNow();
            keepTrying();
        }
    }

    /** Ends the rescuer's pause, so that it does not outlive the pool. */
    public void poolTerminated() {
        Thread pausing = rescuer;
        if (pausing != null) {
            LockSupport.unpark(pausing);
        }
    }

    private boolean claim() {
        return tasksAreStranded() && underWay.compareAndSet(false, true);
    }

    private void keepTrying() {
        long pause = FIRST_PAUSE_NANOS;
        do {
            rescuer = Thread.currentThread();
            try {
                while (tasksAreStranded()) {
                    Thread.interrupted(); // Or no pause would last.
                    LockSupport.parkNanos(this, pause);
                    pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
                    tryNow();
                }
            } finally {
                rescuer = null;
                underWay.set(false);
            }
            // The worker that we saw may have been a start that has since failed, and left the rescue to us.
        } while (claim());
    }

    private boolean tasksAreStranded() {
        Ctl.Snapshot now = pool.ctl().read();
        return now.workerCount() == 0
                && !now.state().isAtLeast(RunState.STOP)
                && !pool.queue().isEmpty();
    }
}
