package dev.poolcraft.worker;

import java.lang.ref.WeakReference;
import java.util.Collection;

/** Adds up the tasks that present and past workers have run, without a lock and without a counter that they share. */
final class CompletedTally {
    /** The past workers' total, and the latest of them, who may not have left the set yet. */
    private record Past(long tasks, WeakReference<Worker> latest) {}

    private volatile Past past = new Past(0, new WeakReference<>(null));

    /** Takes over a worker's count. Call it under the main lock, just before the worker leaves the set. */
    void absorb(Worker leaving) {
        Past before = past;
        past = new Past(before.tasks() + leaving.completedTasks(), new WeakReference<>(leaving));
    }

    /** Returns the total, counting each worker once even if one leaves meanwhile. */
    @SuppressWarnings("ReferenceEquality")
    long sum(Collection<Worker> present) {
        while (true) {
            Past seen = past;
            long tasks = seen.tasks();
            for (Worker worker : present) {
                tasks += seen.latest().refersTo(worker) ? 0 : worker.completedTasks();
            }
            if (past == seen) {
                return tasks;
            }
        }
    }
}
