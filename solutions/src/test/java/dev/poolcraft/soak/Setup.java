package dev.poolcraft.soak;

import dev.poolcraft.Growth;
import dev.poolcraft.PoolBuilder;
import dev.poolcraft.Pools;
import dev.poolcraft.ScheduledThreadPool;
import dev.poolcraft.ThreadPool;
import dev.poolcraft.ThreadPoolBuilder;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.BlockPolicy;
import dev.poolcraft.policy.CallerRunsPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import dev.poolcraft.queue.ArrayQueue;
import dev.poolcraft.queue.HandoffQueue;
import dev.poolcraft.queue.LinkedQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;

/** One way to configure a pool. The soak goes through them all, again and again. */
record Setup(QueueKind queue, Policy policy, Growth growth) {

    enum QueueKind {
        DEFAULT(builder -> builder.queueCapacity(256)),
        UNBOUNDED(builder -> builder.queueCapacity(Pools.UNBOUNDED)),
        HAND_OFF(builder -> builder.queueCapacity(0)),
        PRIORITY(builder -> builder.queueCapacity(256).priorities()),
        ARRAY(builder -> builder.queue(new ArrayQueue<>(256))),
        LINKED(builder -> builder.queue(new LinkedQueue<>(256))),
        FAIR_HAND_OFF(builder -> builder.queue(new HandoffQueue<>(true))),
        THE_JDKS(builder -> builder.queue(new LinkedBlockingQueue<>(256))),
        TIMERS(builder -> builder);

        @SuppressWarnings("ImmutableEnumChecker") // It has no state.
        private final UnaryOperator<ThreadPoolBuilder> choose;

        QueueKind(UnaryOperator<ThreadPoolBuilder> choose) {
            this.choose = choose;
        }
    }

    enum Policy {
        ABORT(new AbortPolicy()),
        DISCARD(new DiscardPolicy()),
        DISCARD_OLDEST(new DiscardOldestPolicy()),
        CALLER_RUNS(new CallerRunsPolicy()),
        BLOCK(new BlockPolicy(Duration.ofMillis(1)));

        @SuppressWarnings("ImmutableEnumChecker") // None has any state.
        private final RejectionPolicy policy;

        Policy(RejectionPolicy policy) {
            this.policy = policy;
        }
    }

    /** Returns every combination that the builders accept. */
    static List<Setup> all() {
        List<Setup> all = new ArrayList<>();
        for (QueueKind queue : QueueKind.values()) {
            for (Policy policy : Policy.values()) {
                for (Growth growth : Growth.values()) {
                    all.add(new Setup(queue, policy, growth));
                }
            }
        }
        all.removeIf(setup -> setup.queue == QueueKind.PRIORITY && setup.policy == Policy.DISCARD_OLDEST);
        all.removeIf(setup -> setup.queue == QueueKind.TIMERS && setup.growth == Growth.THREADS_FIRST);
        return all;
    }

    PoolBuilder<?> builder() {
        PoolBuilder<?> builder = queue == QueueKind.TIMERS
                ? ScheduledThreadPool.builder()
                : queue.choose.apply(ThreadPool.builder()).growth(growth);
        return builder.threads(2).rejectionPolicy(policy.policy);
    }
}
