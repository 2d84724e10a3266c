package dev.poolcraft;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.poolcraft.dispatch.internal.PoolState;
import dev.poolcraft.fetch.IdleWait;
import dev.poolcraft.internal.admission.AdmissionRule;
import dev.poolcraft.internal.admission.IdleWorkers;
import dev.poolcraft.internal.admission.SurplusExpiry;
import dev.poolcraft.internal.admission.TimerRule;
import dev.poolcraft.internal.timers.TimerFutures;
import dev.poolcraft.internal.timers.TimerQueue;
import dev.poolcraft.internal.timers.TimerWait;
import dev.poolcraft.queue.internal.TimedTask;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.Delayed;
import org.jspecify.annotations.Nullable;

/** A scheduler's plan. Every task is inside a timer of ours, which also holds any decorator and reports failures. */
record TimerQueuePlan(TimerQueue queue) implements QueuePlan {
    @Override
    public boolean wrapsTasks() {
        return false;
    }

    @Override
    public boolean holdsForeignFutures() {
        return false;
    }

    @Override
    public @Nullable Runnable oldest() {
        return queue.peekDue();
    }

    @Override
    public boolean mayPollFirst() {
        return false;
    }

    @Override
    public IdleWait idleWait(PoolState pool) {
        return new TimerWait(pool, queue, new SurplusExpiry(queue));
    }

    @Override
    public AdmissionRule rule(PoolCore core, IdleWorkers idle) {
        return new TimerRule(core, idle);
    }

    @Override
    public boolean isDue(Runnable queued) {
        return !(queued instanceof Delayed timer) || timer.getDelay(NANOSECONDS) <= 0;
    }

    @Override
    public Runnable asRefused(Runnable queued) {
        if (queued instanceof TimedTask<?> timer) {
            TimerQueue.share(timer);
            return timer.queuedAs();
        }
        return queued;
    }

    @Override
    public Runnable asDropped(Runnable queued) {
        return TimerFutures.asSubmitted(queued);
    }
}
