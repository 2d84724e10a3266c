package dev.poolcraft.internal.reporting;

import dev.poolcraft.Failure;
import dev.poolcraft.FailureListener;
import dev.poolcraft.executor.internal.Futures;
import java.lang.System.Logger.Level;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts what goes wrong in one pool, and tells its listener. */
public final class Failures {
    private final String poolName;
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();
    private final AtomicLong threadStartFailures = new AtomicLong();
    private volatile FailureListener listener;

    public Failures(String poolName, FailureListener listener) {
        this.poolName = poolName;
        this.listener = listener;
    }

    public void setListener(FailureListener listener) {
        this.listener = listener;
    }

    /** Never throws: the caller is in the middle of the pool's own work. */
    public void report(Failure.Kind kind, @Nullable Runnable task, @Nullable Throwable cause) {
        counterOf(kind).incrementAndGet();
        try {
            listener.onFailure(new Failure(kind, poolName, task, cause));
        } catch (Throwable broken) {
            // Without the task, whose toString may be what threw.
            FailureLog.logger().log(Level.ERROR, poolName + ": the failure listener threw", broken);
            FailureLog.logger().log(Level.WARNING, new Failure(kind, poolName, null, cause).toString(), cause);
        }
    }

    /** Reports the task if it is a future that has failed. */
    public void reportIfFailedFuture(Runnable task) {
        Throwable failure = task instanceof Future<?> future ? Futures.failureOf(future) : null;
        if (failure != null) {
            report(Failure.Kind.IN_FUTURE, task, failure);
        }
    }

    private AtomicLong counterOf(Failure.Kind kind) {
        return switch (kind) {
            case DROPPED -> dropped;
            case NO_THREAD -> threadStartFailures;
            case UNCAUGHT, IN_FUTURE, UNOBSERVED, PERIODIC_STOPPED, PERIODIC_CONTINUES -> failed;
        };
    }

    public long failed() {
        return failed.get();
    }

    public long dropped() {
        return dropped.get();
    }

    public long threadStartFailures() {
        return threadStartFailures.get();
    }
}
