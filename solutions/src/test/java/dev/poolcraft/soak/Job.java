package dev.poolcraft.soak;

import dev.poolcraft.Prioritized;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that keeps its own record. */
final class Job implements Runnable, Prioritized {
    /** What jobs, hooks and factories throw on purpose. */
    static final class PlannedFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        PlannedFailure() {
            super("planned", null, false, false);
        }
    }

    private final boolean throwing;
    private final int priority;
    private final AtomicInteger starts = new AtomicInteger();

    // Written by the job's submitter, or after all threads have ended.
    final List<Fate> fates = new ArrayList<>(1);
    Future<?> future;
    boolean cancelled;
    int failuresHeard;

    Job(SplittableRandom random) {
        this.throwing = random.nextInt(1_000) == 0;
        this.priority = random.nextInt(3);
    }

    @Override
    public void run() {
        starts.incrementAndGet();
        if (throwing) {
            throw new PlannedFailure();
        }
    }

    @Override
    public int priority() {
        return priority;
    }

    /** Returns what the pool knows this job as. */
    Runnable queuedAs() {
        return future == null ? this : (Runnable) future;
    }

    /** Checks the record, once the pool has ended, and returns the job's one fate. */
    Fate audit() {
        fates.addAll(Collections.nCopies(starts.get(), Fate.STARTED));
        // A cancelled future is still there to be dropped or removed, and one that has started can be cancelled.
        if (fates.isEmpty() && cancelled) {
            fates.add(Fate.CANCELLED);
        }
        require(fates.size() == 1, "has exactly one fate");
        Fate fate = fates.get(0);
        boolean takenBack = fate == Fate.REMOVED || fate == Fate.HANDED_BACK;
        require(future == null || takenBack || future.isDone(), "has a future that ends");
        boolean failed = throwing && fate == Fate.STARTED && !cancelled;
        require(failuresHeard == (failed ? 1 : 0), "has its failure told once");
        return fate;
    }

    private void require(boolean kept, String promise) {
        if (!kept) {
            throw new AssertionError("Broken promise: each task " + promise + ". Fates " + fates + ", future " + future
                    + ", cancelled " + cancelled + ", failures heard " + failuresHeard);
        }
    }
}
