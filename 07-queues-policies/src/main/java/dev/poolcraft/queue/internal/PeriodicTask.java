package dev.poolcraft.queue.internal;

import dev.poolcraft.testkit.Gap;
import org.jspecify.annotations.Nullable;

/** A timed task that queues itself again after each run, until it throws or is cancelled. */
public final class PeriodicTask extends TimedTask<@Nullable Void> {

    private final long periodNanos;
    private final Cadence cadence;

    /** Creates a task with the given positive period. */
    public PeriodicTask(Runnable task, long firstDeadline, long periodNanos, Cadence cadence, TimerOwner owner) {
        super(task, firstDeadline, owner);
        this.periodNanos = clampDelay(periodNanos);
        this.cadence = cadence;
    }

    /**
     * Runs the task without ending its future. Then, unless it threw or was cancelled, moves its {@code deadline}
     * on as the cadence says, and has the {@code owner} queue it again.
     */
    @Override
    void runOnce() {
        throw Gap.open("07.9");
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    protected void setException(Throwable failure) {
        try {
            if (!isDone()) { // A task that throws at its canceller's interrupt has not failed.
                owner.periodicTaskFailed(this, failure);
            }
        } finally {
            super.setException(failure);
        }
    }
}
