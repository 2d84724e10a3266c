package dev.poolcraft.testkit;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A task, to be run once, that keeps its thread busy until it is released or interrupted. */
public final class BlockingTask implements Runnable {
    private final Gate gate;
    private volatile @Nullable Thread thread;
    private volatile boolean interrupted;
    private volatile boolean finished;

    BlockingTask(Gate gate) {
        this.gate = gate;
    }

    /** Blocks. An interrupt ends the task normally, with the thread's flag cleared. */
    @Override
    public void run() {
        thread = Thread.currentThread();
        try {
            gate.pass();
            // Released and interrupted at the same moment: the interrupt still counts.
            interrupted = Thread.interrupted();
        } catch (InterruptedException e) {
            interrupted = true;
        }
        finished = true;
    }

    /** Lets the task finish, or run straight through if it has yet to start. */
    public void release() {
        gate.open();
    }

    /** Waits until the task has started, and returns the thread that runs it. */
    public Thread awaitStarted() {
        Poll.until("the task has started", this::hasStarted);
        return Objects.requireNonNull(thread);
    }

    /** Waits until the task has finished. */
    public void awaitFinished() {
        Poll.until("the task has finished", () -> finished);
    }

    /** Waits until an interrupt has ended the task. */
    public void awaitInterrupted() {
        Poll.until("the running task is interrupted", this::wasInterrupted);
    }

    /** Whether a thread has begun to run the task. */
    public boolean hasStarted() {
        return thread != null;
    }

    /** Whether the task saw an interrupt. Final after {@link #awaitFinished}. */
    public boolean wasInterrupted() {
        return interrupted;
    }
}
