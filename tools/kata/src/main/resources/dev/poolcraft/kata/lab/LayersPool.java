package dev.poolcraft.kata.lab;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.DelayHeapQueue;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.queue.LinkedQueue;
import dev.poolcraft.shutdown.PoolCore;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The course's layers as a lab pool. It is a resource, compiled on demand against the reference or the learner's code. */
public final class LayersPool implements LabPool {
    private final PoolCore pool;

    public LayersPool(PoolSettings settings, ThreadFactory threads, Consumer<Runnable> onRefusal) {
        RejectionPolicy policy =
                switch (settings.policy()) {
                    case ABORT -> new AbortPolicy();
                    case DISCARD -> new DiscardPolicy();
                    case DISCARD_OLDEST -> new DiscardOldestPolicy();
                    case CALLER_RUNS -> new CallerRunsPolicy();
                };
        long keepAliveNanos = TimeUnit.MILLISECONDS.toNanos(settings.keepAlive());
        PoolLimits limits = new PoolLimits(settings.core(), settings.max(), keepAliveNanos, settings.coreTimeout());
        pool = new PoolCore(limits, queue(settings.queue()), threads, (task, view) -> {
            onRefusal.accept(task);
            policy.rejectedExecution(task, view);
        });
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // Every lab task is Delayed.
    private static BlockingQueue<Runnable> queue(PoolSettings.QueueChoice choice) {
        return switch (choice.kind()) {
            case ARRAY -> new ArrayQueue<>(choice.capacity());
            case LINKED -> new LinkedQueue<>(choice.capacity());
            case HANDOFF -> new HandoffQueue<>();
            case DELAY -> new DelayHeapQueue();
        };
    }

    @Override
    public ExecutorService executor() {
        return pool;
    }

    @Override
    public BlockingQueue<Runnable> queue() {
        return pool.getQueue();
    }

    @Override
    public int workerCount() {
        return pool.state().ctl().workerCount();
    }

    @Override
    public String runState() {
        return pool.state().ctl().state().name();
    }

    @Override
    public void prestart() {
        pool.starter().prestartAllCoreThreads();
    }

    @Override
    public void resize(int core, int max) {
        pool.resizer().changeLimits(limits -> limits.withSizes(core, max));
    }
}
