package dev.poolcraft.worker;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of the pool's threads, and a lock that says whether it is busy.
 *
 * <p>The worker holds its lock while it runs a task. Whoever wants to interrupt only idle workers takes the lock first,
 * so the interrupt cannot reach a task. The lock is not reentrant on purpose: a task that calls {@code shutdown} would
 * get its own worker's lock, take it for idle, and interrupt itself.
 */
@SuppressWarnings("serial") // Serializable only because its superclass is.
public final class Worker extends AbstractQueuedSynchronizer implements Runnable {
    /** The lock's state until the thread reaches its run loop. It can be neither locked nor interrupted. */
    static final int UNSTARTED = -1;

    /** The lock is free. */
    static final int IDLE = 0;

    /** The lock is held. */
    static final int BUSY = 1;

    private final Thread thread;
    private final Consumer<Worker> runLoop;
    private final AtomicLong completedTasks = new AtomicLong();
    final CompletedTally.Past past = new CompletedTally.Past(this);
    private @Nullable Object attachment;
    private @Nullable Runnable firstTask;

    /**
     * Creates a worker whose thread, once started, calls the run loop.
     *
     * @throws IllegalStateException if the factory returns null or a thread that it has started itself
     */
    public Worker(@Nullable Runnable firstTask, Consumer<Worker> runLoop, ThreadFactory threads) {
        setState(UNSTARTED);
        this.firstTask = firstTask;
        this.runLoop = runLoop;
        Thread made = threads.newThread(this);
        if (made == null) {
            throw new IllegalStateException("The thread factory returned null");
        }
        if (made.getState() != Thread.State.NEW) {
            throw new IllegalStateException("The thread factory returned " + made + ", which was started already");
        }
        this.thread = made;
    }

    @Override
    public void run() {
        // Null if the factory started the thread itself. The pool disowns that worker and gives its task to another.
        if (thread != null) {
            runLoop.accept(this);
        }
    }

    /**
     * Moves the state from IDLE to BUSY in one atomic step, and says whether it did. In any other state it fails, even
     * for the thread that holds the lock. Never waits. The argument carries no meaning.
     */
    @Override
    protected boolean tryAcquire(int unused) {
        return compareAndSetState(IDLE, BUSY);
    }

    /** Makes the state IDLE, and returns true so that a thread waiting for the lock is woken. */
    @Override
    protected boolean tryRelease(int unused) {
        setState(IDLE);
        return true;
    }

    /** Moves the state from UNSTARTED to IDLE. The worker's own thread calls this once, as it enters its run loop. */
    public void markStarted() {
        setState(IDLE);
    }

    /** Returns whether the lock is held. A worker that has not started is not busy. */
    public boolean isBusy() {
        return getState() == BUSY;
    }

    /** Takes the lock, waiting if need be. An interrupt does not end the wait. */
    public void lock() {
        acquire(1);
    }

    /** Takes the lock if it is free, and says whether it did. */
    public boolean tryLock() {
        return tryAcquire(1);
    }

    /** Frees the lock. */
    public void unlock() {
        release(1);
    }

    /**
     * Interrupts the thread if the worker has started and is not running a task. No task can begin between the check
     * and the interrupt. Never waits, and leaves the lock as it found it.
     *
     * @return whether it did
     */
    public boolean interruptIfIdle() {
        // Holding the lock, not just looking at it: otherwise the worker could start a task before the interrupt lands.
        if (!tryLock()) {
            return false;
        }
        try {
            thread.interrupt();
            return true;
        } finally {
            unlock();
        }
    }

    /** Interrupts the thread, busy or idle, unless the worker is still UNSTARTED. Never waits. */
    public void interruptIfStarted() {
        if (getState() != UNSTARTED) {
            thread.interrupt();
        }
    }

    /** Returns the worker's thread. */
    public Thread thread() {
        return thread;
    }

    /** Returns what the pool's hooks have attached to this worker, if anything. */
    public @Nullable Object attachment() {
        return attachment;
    }

    /** Lets the pool's hooks keep their own notes on this worker. To be called before the worker is shared. */
    public void attach(Object notes) {
        attachment = notes;
    }

    /** Returns the task that the worker was created for, if any, and forgets it. For the worker's own thread. */
    public @Nullable Runnable takeFirstTask() {
        Runnable task = firstTask;
        firstTask = null;
        return task;
    }

    /** Counts a task that ran, whether or not it threw. For the worker's own thread. */
    public void countCompletedTask() {
        // One writer, so no compare-and-set is needed; and the unlock that follows publishes the count.
        completedTasks.setOpaque(completedTasks.getPlain() + 1);
    }

    /** Returns how many tasks this worker has run. */
    public long completedTasks() {
        return completedTasks.get();
    }

    @Override
    public String toString() {
        return "Worker[" + thread.getName() + "]";
    }
}
