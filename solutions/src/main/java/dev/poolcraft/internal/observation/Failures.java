package dev.poolcraft.internal.observation;

import dev.poolcraft.Failure;
import dev.poolcraft.FailureListener;
import dev.poolcraft.executor.internal.TaskWrapper;
import dev.poolcraft.internal.queues.QueuedTask;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts what goes wrong in one pool, and tells its listener. */
public final class Failures {
    /** A listener that shuts the pool down may hear of the tasks that this drops. Any deeper, and it is a recursion. */
    private static final int DEEPEST_NESTING = 2;

    private final String poolName;
    private final AtomicLong failed = new AtomicLong();
    private final AtomicLong dropped = new AtomicLong();
    private final AtomicLong threadStartFailures = new AtomicLong();

    /** For each thread that is in the listener, how deeply its calls are nested. */
    private final Map<Thread, Integer> nesting = new ConcurrentHashMap<>();

    /** Where each task was submitted, if the pool traces that. An entry goes with its task. */
    private final @Nullable Map<Runnable, Throwable> submissions;

    /** The failures for which not even a line could be logged, for lack of memory. */
    private final AtomicLong unreported = new AtomicLong();

    /** Takes the failures that would nest the listener too deeply. */
    private final FailureLog fallback = new FailureLog(System::nanoTime);

    private volatile FailureListener listener;

    public Failures(String poolName, FailureListener listener, boolean traceSubmissions) {
        this.poolName = poolName;
        this.listener = listener;
        this.submissions = traceSubmissions ? Collections.synchronizedMap(new WeakHashMap<>()) : null;
    }

    public void setListener(FailureListener listener) {
        this.listener = listener;
    }

    /** Notes the calling thread's stack as where this was submitted, if the pool traces that. */
    public void submitted(Runnable queued) {
        if (submissions != null) {
            submissions.put(traceKey(queued), new Throwable());
        }
    }

    /** A future stands for one submission. A plain task may be submitted many times, so its wrapper stands for it. */
    private static Runnable traceKey(Runnable queued) {
        Runnable task = TaskWrapper.innermost(QueuedTask.unwrap(queued));
        return task instanceof Future ? task : queued;
    }

    /**
     * Never throws: the caller is in the middle of the pool's own work.
     *
     * @param task what the listener is shown
     * @param queued what stood for it in the queue
     */
    public void report(
            Failure.Kind kind, @Nullable Runnable task, @Nullable Throwable cause, @Nullable Runnable queued) {
        count(kind);
        try {
            tell(new Failure(kind, poolName, task, cause, submissionOf(queued)));
        } catch (Throwable broken) {
            logListenerFailure(broken, kind, task, cause);
        }
        reportBacklog();
    }

    /** Logs that the listener threw, and the failure that it may have missed. */
    private void logListenerFailure(
            Throwable broken, Failure.Kind kind, @Nullable Runnable task, @Nullable Throwable cause) {
        try {
            FailureLog.write(Level.ERROR, poolName + ": the failure listener threw", broken);
            Level level = cause instanceof Error ? Level.ERROR : Level.WARNING;
            FailureLog.write(level, new Failure(kind, poolName, task, cause).toString(), cause);
        } catch (Throwable unloggable) {
            unreported.incrementAndGet();
        }
    }

    /** Logs the count of failures that came while the heap was too full to report them. Returns false if it still is. */
    public boolean reportBacklog() {
        try {
            if (unreported.get() > 0) {
                logBacklog();
            }
            return true;
        } catch (OutOfMemoryError stillFull) {
            return false;
        } catch (RuntimeException | Error brokenLogger) {
            return true; // Waiting would not help.
        }
    }

    private synchronized void logBacklog() {
        long count = unreported.get();
        if (count > 0) {
            String line = poolName + ": " + count + " failures could not be reported when they happened";
            FailureLog.write(Level.ERROR, line, null);
            unreported.addAndGet(-count);
        }
    }

    private List<StackTraceElement> submissionOf(@Nullable Runnable queued) {
        Throwable trace = submissions == null || queued == null ? null : submissions.get(traceKey(queued));
        if (trace == null) {
            return List.of();
        }
        // The top two frames are submitted() and its caller, which tell the user nothing.
        return Arrays.stream(trace.getStackTrace()).skip(2).toList();
    }

    private void tell(Failure failure) {
        Thread self = Thread.currentThread();
        Integer outer = nesting.getOrDefault(self, 0);
        if (outer >= DEEPEST_NESTING) {
            fallback.log(failure);
            return;
        }
        try {
            nesting.put(self, outer + 1);
            listener.onFailure(failure);
        } finally {
            if (outer == 0) {
                nesting.remove(self);
            } else {
                nesting.replace(self, outer);
            }
        }
    }

    private void count(Failure.Kind kind) {
        // Not a switch, whose table is a class of its own: the first failure may come when the heap is too full for it.
        if (kind == Failure.Kind.DROPPED) {
            dropped.incrementAndGet();
        } else if (kind == Failure.Kind.NO_THREAD) {
            threadStartFailures.incrementAndGet();
        } else if (kind.taskThrew()) {
            failed.incrementAndGet();
        }
    }

    /** Lets the listener say what it has held back. Never throws. */
    public void flush() {
        try {
            listener.flush(poolName);
        } catch (Throwable broken) {
            FailureLog.error("A failure listener threw", broken);
        }
        fallback.flush(poolName);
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
