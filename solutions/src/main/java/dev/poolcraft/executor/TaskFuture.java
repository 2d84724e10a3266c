package dev.poolcraft.executor;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.executor.internal.Deadline;
import dev.poolcraft.executor.internal.NoFailLock;
import dev.poolcraft.executor.internal.RunnableCall;
import dev.poolcraft.executor.internal.TaskName;
import dev.poolcraft.executor.internal.Text;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A task and the box for its result. One thread runs it, any number wait for it, and any may cancel it. It ends
 * exactly once: with a value, with a failure, or cancelled.
 *
 * <p>Memory consistency: everything that the task did happens-before a {@code get} that yields its result or failure.
 *
 * @param <V> the type of the result
 */
@SuppressWarnings("ThreadPriorityCheck") // Yielding lets the thread that we wait for have our core.
public class TaskFuture<V extends @Nullable Object> implements RunnableFuture<V> {

    /**
     * Whoever moves the phase away from PENDING decides how the future ends. The moves are:
     *
     * <pre>
     * PENDING -&gt; COMPLETING -&gt; SUCCEEDED or FAILED    while COMPLETING, the winner is storing the outcome
     * PENDING -&gt; INTERRUPTING -&gt; CANCELLED            while INTERRUPTING, the winner is interrupting the runner
     * PENDING -&gt; CANCELLED
     * </pre>
     */
    enum Phase {
        PENDING,
        COMPLETING,
        SUCCEEDED,
        FAILED,
        INTERRUPTING,
        CANCELLED
    }

    /** Where threads wait for the end. Most futures never have a waiter, so the first one builds it. */
    static final class WaitingRoom {
        final ReentrantLock lock = new NoFailLock();
        final Condition ended = lock.newCondition();
    }

    private static final VarHandle PHASE = handleOf("phase", Phase.class);
    private static final VarHandle RUNNER = handleOf("runner", Thread.class);
    private static final VarHandle ROOM = handleOf("room", WaitingRoom.class);

    private volatile Phase phase;

    /**
     * The work to do; null once the future has ended, so that a future kept around does not keep its task. Not volatile:
     * the phase says whether it may run, and a reader copes with either value.
     */
    private @Nullable Callable<V> callable;

    /** The value or the throwable. Not volatile: it is written before the final phase and read after it. */
    private @Nullable Object outcome;

    /** The thread inside {@link #run}, if any. */
    private volatile @Nullable Thread runner;

    private volatile @Nullable WaitingRoom room;

    /** What the task was, if its name was kept. Only for {@link #toString}. */
    private volatile @Nullable TaskName formerTask;

    /** Creates a future that calls the callable when run. */
    public TaskFuture(Callable<V> callable) {
        this.callable = requireNonNull(callable, "callable is null");
        this.phase = Phase.PENDING; // Last, so that whoever has read the phase sees the callable.
    }

    /** Creates a future that runs the task and then holds the given result. */
    public TaskFuture(Runnable task, V result) {
        this(RunnableCall.of(task, result));
    }

    /**
     * Calls the task and ends the future through {@link #set} or {@link #setException}; nothing that the task throws
     * escapes. Does nothing if the future has ended or another thread is running it, so the task runs at most once.
     * While it runs, the thread holds the {@linkplain #claimRunner runner's claim}.
     */
    @Override
    public void run() {
        if (!claimRunner()) {
            return;
        }
        try {
            // Read after the claim: a run that came and went just before it has ended the future.
            Callable<V> task = pendingTask();
            if (task == null) {
                return;
            }
            V value;
            try {
                value = task.call();
            } catch (Throwable failure) {
                setException(failure);
                return;
            }
            set(value);
        } finally {
            releaseRunner();
        }
    }

    /**
     * Calls the task like {@link #run}, but drops its value and leaves the future pending, so that it can run again. A
     * task that throws still ends the future.
     *
     * @return true if the task ran to its end and the future is still pending
     */
    protected boolean runAndReset() {
        if (!claimRunner()) {
            return false;
        }
        try {
            Callable<V> task = pendingTask();
            if (task == null) {
                return false;
            }
            task.call();
        } catch (Throwable failure) {
            setException(failure);
        } finally {
            releaseRunner();
        }
        return !isDone();
    }

    /** Ends the future with a value, unless it has ended already. */
    protected void set(V value) {
        complete(Phase.SUCCEEDED, value);
    }

    /** Ends the future with a failure, unless it has ended already. */
    protected void setException(Throwable failure) {
        complete(Phase.FAILED, failure);
    }

    /**
     * If the future is still pending, stores the outcome, moves to the given final phase and calls {@link #finish}. Of
     * any number of callers, exactly one does.
     */
    private void complete(Phase end, @Nullable Object result) {
        if (movePhase(Phase.PENDING, Phase.COMPLETING)) {
            // In this order: a reader that sees the final phase is then sure to see the outcome.
            outcome = result;
            phase = end;
            finish();
        }
    }

    /**
     * Returns the value of a future that is done, or throws what stands in for it. The phase may still be COMPLETING,
     * for the instant that the winner needs to store the outcome.
     *
     * @throws ExecutionException if the task failed, with its throwable as the cause
     * @throws CancellationException if the future {@linkplain #isCancelled was cancelled}, which includes INTERRUPTING
     */
    private V report() throws ExecutionException {
        while (phase == Phase.COMPLETING) {
            Thread.yield();
        }
        if (isCancelled()) {
            throw new CancellationException("The task was cancelled");
        }
        if (phase == Phase.FAILED) {
            throw new ExecutionException(Text.of(outcome), (Throwable) outcome);
        }
        return outcomeAsValue();
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        if (!isDone()) {
            awaitDone(Deadline.NEVER);
        }
        return report();
    }

    @Override
    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        requireNonNull(unit, "unit is null");
        if (!isDone() && !awaitDone(Deadline.after(timeout, unit))) {
            throw new TimeoutException("The task did not end within " + timeout + " " + unit);
        }
        return report();
    }

    /**
     * Sleeps in the {@linkplain #openRoom waiting room} until the future is done or the deadline passes. Only a
     * future whose room has been opened calls {@link #wakeWaiters}.
     *
     * @return whether the future is done
     * @throws InterruptedException if the thread is interrupted before or while it waits. If the deadline has passed
     *     already, the method need not wait, so it may return false and leave the interrupt flag set instead.
     */
    private boolean awaitDone(Deadline deadline) throws InterruptedException {
        WaitingRoom waiting = openRoom();
        waiting.lock.lockInterruptibly();
        try {
            // Checked under the lock: otherwise the signal could come between the check and the wait, and be lost.
            while (!isDone()) {
                if (deadline.hasPassed()) {
                    return false;
                }
                deadline.await(waiting.ended);
            }
            return true;
        } finally {
            waiting.lock.unlock();
        }
    }

    /** Wakes every thread in {@link #awaitDone}. Called once the future has ended, if anyone opened the room. */
    private void wakeWaiters(WaitingRoom waiting) {
        waiting.lock.lock();
        try {
            waiting.ended.signalAll();
        } finally {
            waiting.lock.unlock();
        }
    }

    /**
     * Ends a pending future as cancelled, and calls {@link #finish}. A task that has not started never will.
     *
     * @param mayInterruptIfRunning whether to interrupt the {@link #runner}, if there is one; the phase is
     *     INTERRUPTING until that is done, and CANCELLED by the time of {@code finish}
     * @return false if the future had ended already
     */
    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        if (!movePhase(Phase.PENDING, mayInterruptIfRunning ? Phase.INTERRUPTING : Phase.CANCELLED)) {
            return false;
        }
        try {
            Thread running = runner;
            if (mayInterruptIfRunning && running != null) {
                running.interrupt();
            }
        } finally {
            phase = Phase.CANCELLED;
            finish();
        }
        return true;
    }

    /**
     * Spins until the cancelling thread has sent its interrupt; {@link #releaseRunner} calls this. Sent any later,
     * the interrupt would hit whatever the thread runs next. Leaves the interrupt flag as it is: somebody else, such as
     * a pool that is stopping, may have set it too.
     */
    private void awaitCancelInterrupt() {
        while (phase == Phase.INTERRUPTING) {
            Thread.yield();
        }
    }

    @Override
    public boolean isDone() {
        return phase != Phase.PENDING;
    }

    @Override
    public boolean isCancelled() {
        Phase now = phase;
        return now == Phase.CANCELLED || now == Phase.INTERRUPTING;
    }

    /** Called once, by the thread that ended the future, whichever way it ended. Does nothing unless overridden. */
    protected void done() {}

    /** Has {@link #toString} name the task even after a cancel, without keeping it alive. A failure always does so. */
    protected final void keepTaskName() {
        try {
            Callable<V> task = callable;
            if (task != null) {
                formerTask = new TaskName(RunnableCall.unwrap(task));
            }
        } catch (OutOfMemoryError noRoomForIt) {
            // A name is not worth leaving the future half ended.
        }
    }

    /** Gives the phase, any failure, and the task if that is still known. */
    @Override
    public String toString() {
        Phase now = phase;
        Callable<V> task = callable;
        Object named = task != null ? RunnableCall.unwrap(task) : formerTask;
        return getClass().getSimpleName() + "[" + now + (now == Phase.FAILED ? ": " + Text.of(outcome) : "")
                + (named == null ? "" : ", " + Text.of(named)) + "]";
    }

    /** Compare-and-set: moves the phase only if it is still the expected one, and says whether it did. */
    final boolean movePhase(Phase expected, Phase next) {
        return PHASE.compareAndSet(this, expected, next);
    }

    /** Makes the calling thread the runner, unless there is one. A successful claim needs a {@link #releaseRunner}. */
    final boolean claimRunner() {
        return RUNNER.compareAndSet(this, (Thread) null, Thread.currentThread());
    }

    /** Gives up the claim. */
    final void releaseRunner() {
        runner = null;
        if (isCancelled()) {
            awaitCancelInterrupt();
        }
    }

    /** Returns the work to do, or null if the future has ended. */
    final @Nullable Callable<V> pendingTask() {
        return isDone() ? null : callable;
    }

    /** Returns the one room that all waiters share. */
    final WaitingRoom openRoom() {
        if (room == null) {
            ROOM.compareAndSet(this, (WaitingRoom) null, new WaitingRoom());
        }
        return requireNonNull(room);
    }

    /** The last act of whoever ended the future: wakes the waiters, lets go of the task and calls {@link #done}. */
    final void finish() {
        // A waiter opens the room and then reads the phase; we moved the phase and now read the room. One of us is
        // bound to see the other.
        WaitingRoom waiting = room;
        if (waiting != null) {
            wakeWaiters(waiting);
        }
        if (phase == Phase.FAILED) {
            keepTaskName();
        }
        callable = null;
        done();
    }

    /** Returns the outcome of a future that succeeded. */
    @SuppressWarnings({"unchecked", "NullAway"}) // Only set(V) leads to SUCCEEDED.
    final V outcomeAsValue() {
        return (V) outcome;
    }

    private static VarHandle handleOf(String field, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(TaskFuture.class, field, type);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("TaskFuture has lost its field " + field, impossible);
        }
    }
}
