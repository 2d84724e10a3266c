package dev.poolcraft.worker;

import dev.poolcraft.ctl.Ctl;
import dev.poolcraft.ctl.RunState;

/** What every worker thread does from its start to its end: get a task, run it, repeat. */
public final class WorkerLoop {
    private final Ctl ctl;
    private final TaskSource tasks;
    private final TaskHooks hooks;
    private final ExitHandler exits;

    /** Creates the loop that all of one pool's workers share. */
    public WorkerLoop(Ctl ctl, TaskSource tasks, TaskHooks hooks, ExitHandler exits) {
        this.ctl = ctl;
        this.tasks = tasks;
        this.hooks = hooks;
        this.exits = exits;
    }

    /**
     * Marks the worker as started, runs its first task if it has one, and then each task from the source until that
     * returns null. Each goes through {@link #runTask}; between tasks the worker is idle. Reports the exit to the exit
     * handler exactly once, however the loop ends. A throwable ends the loop abruptly, and is passed on unchanged.
     *
     * <p>While it waits for the next task, no variable still refers to the last: a worker can be idle for days.
     */
    @SuppressWarnings("UnusedVariable") // Clearing a variable counts as a use to the garbage collector.
    public void runWorker(Worker worker) {
        boolean abruptly = true;
        try {
            worker.markStarted();
            Runnable task = worker.takeFirstTask();
            if (task == null) {
                task = tasks.getTask();
            }
            while (task != null) {
                runTask(worker, task);
                task = null; // Or this frame would keep the task, and all that it holds, for as long as we are idle.
                task = tasks.getTask();
            }
            abruptly = false;
        } finally {
            exits.processWorkerExit(worker, abruptly);
        }
    }

    /**
     * Runs one task between the two hooks, holding the worker's lock throughout and with the {@linkplain
     * #settleInterruptFlag interrupt flag settled} before the first hook. A task that ran is {@linkplain
     * Worker#countCompletedTask counted}, even if it or {@code afterExecute} threw. {@link TaskHooks} says when each
     * hook is called. Whatever the task or a hook throws is passed on unchanged, and the lock is freed.
     */
    void runTask(Worker worker, Runnable task) {
        worker.lock();
        try {
            // After taking the lock: until then an interrupt meant for an idle worker can still arrive.
            settleInterruptFlag();
            hooks.beforeExecute(worker, task);
            Throwable failure = null;
            try {
                task.run();
            } catch (Throwable thrown) {
                failure = thrown;
                throw thrown;
            } finally {
                worker.countCompletedTask();
                hooks.afterExecute(worker, task, failure);
            }
        } finally {
            worker.unlock();
        }
    }

    /**
     * Leaves the current thread interrupted if the pool is at STOP or later, and not interrupted otherwise. {@code
     * shutdownNow} may run at the same time: it sets STOP first and interrupts second.
     */
    void settleInterruptFlag() {
        // Clear first, look second. The other way round, shutdownNow could slip in between,
        // and we would wipe out its interrupt.
        Thread.interrupted();
        if (ctl.state().isAtLeast(RunState.STOP)) {
            Thread.currentThread().interrupt();
        }
    }
}
