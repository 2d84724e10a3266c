package dev.poolcraft.jdk;

import static java.util.Objects.requireNonNull;

import dev.poolcraft.ThreadPool;
import dev.poolcraft.dispatch.PoolView;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.policy.AbortPolicy;
import dev.poolcraft.policy.DiscardOldestPolicy;
import dev.poolcraft.policy.DiscardPolicy;
import java.util.Map;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** Turns the JDK's rejection handlers into policies, and back. */
final class Handlers {
    /** The JDK's four lose the tasks that they drop, so ours act for them. A subclass of one is the user's own code. */
    private static final Map<Class<?>, RejectionPolicy> REPLACEMENTS = Map.of(
            ThreadPoolExecutor.AbortPolicy.class, new AbortPolicy(),
            ThreadPoolExecutor.CallerRunsPolicy.class, Handlers::runUnlessShutDown,
            ThreadPoolExecutor.DiscardPolicy.class, new DiscardPolicy(),
            ThreadPoolExecutor.DiscardOldestPolicy.class, new DiscardOldestPolicy());

    private Handlers() {}

    /** Returns the policy that does for the executor what the handler asks. */
    static RejectionPolicy policyFor(RejectedExecutionHandler handler, ThreadPoolExecutor executor) {
        requireNonNull(handler, "handler is null");
        if (handler instanceof PolicyAsHandler adapter) { // It may have come from another pool.
            return new HandlerAsPolicy(handler, adapter.policy());
        }
        RejectionPolicy own = (task, pool) -> handler.rejectedExecution(task, executor);
        return new HandlerAsPolicy(handler, REPLACEMENTS.getOrDefault(handler.getClass(), own));
    }

    /** Returns the very handler that was set, or else one that calls the builder's policy. */
    static RejectedExecutionHandler handlerOf(ThreadPool pool) {
        RejectionPolicy policy = pool.getRejectedExecutionHandler();
        return policy instanceof HandlerAsPolicy adapter ? adapter.handler() : new PolicyAsHandler(policy, pool);
    }

    /** Our own caller-runs policy throws after a shutdown, which code written for the JDK's would not expect. */
    private static void runUnlessShutDown(Runnable task, PoolView pool) {
        if (pool.isShutdown()) {
            pool.discard(task);
        } else {
            task.run();
        }
    }

    private record HandlerAsPolicy(RejectedExecutionHandler handler, RejectionPolicy action)
            implements RejectionPolicy {
        @Override
        public void rejectedExecution(Runnable task, PoolView pool) {
            action.rejectedExecution(task, pool);
        }

        @Override
        public boolean runsTaskOnCaller() {
            return handler instanceof ThreadPoolExecutor.CallerRunsPolicy || action.runsTaskOnCaller();
        }

        @Override
        public boolean dropsHeadOfQueue() {
            return handler instanceof ThreadPoolExecutor.DiscardOldestPolicy || action.dropsHeadOfQueue();
        }
    }

    private record PolicyAsHandler(RejectionPolicy policy, PoolView pool) implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
            policy.rejectedExecution(task, pool);
        }
    }
}
