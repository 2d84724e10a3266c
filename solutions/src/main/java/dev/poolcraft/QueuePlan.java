package dev.poolcraft;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.admission.AdmissionRule;
import dev.poolcraft.internal.admission.IdleWorkers;
import dev.poolcraft.internal.queues.QueuedTask;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** One pool's queue, and everything that depends on whether it holds tasks or timers. */
interface QueuePlan {
    BlockingQueue<Runnable> queue();

    /** Returns whether tasks are queued inside {@link QueuedTask}s. */
    boolean wrapsTasks();

    /** Returns whether a worker may run a foreign future: one that is not ours, and so does not report its failure. */
    boolean holdsForeignFutures();

    /** Returns the queued task that has waited longest, or null. */
    @Nullable
    Runnable oldest();

    /** Returns whether a worker may call {@code poll} before it waits. In a user's queue, that may mean something else. */
    boolean mayPollFirst();

    IdleWait idleWait(PoolState pool);

    AdmissionRule rule(PoolCore core, IdleWorkers idle);

    /** Returns whether something that was to be queued may run now. */
    boolean isDue(Runnable queued);

    /** Returns what a rejection policy is shown in place of something that was to be queued. */
    Runnable asRefused(Runnable queued);

    /** Returns what the failure listener is shown in place of something that was dropped. */
    Runnable asDropped(Runnable queued);
}
