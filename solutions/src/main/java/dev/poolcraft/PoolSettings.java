package dev.poolcraft;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.ctl.PoolLimits;
import dev.poolcraft.dispatch.RejectionPolicy;
import dev.poolcraft.internal.observation.Watchdog;
import dev.poolcraft.policy.AbortPolicy;
import java.util.concurrent.ThreadFactory;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a builder has been told, other than about the queue. A pool reads it once, and keeps no reference to it. */
final class PoolSettings {
    @Nullable
    String name;

    @Nullable
    PoolLimits sizes;

    long keepAliveNanos = MINUTES.toNanos(1);
    boolean coreTimesOut;
    Growth growth = Growth.QUEUE_FIRST;
    RejectionPolicy policy = new AbortPolicy();

    @Nullable
    ThreadFactory threadFactory;

    @Nullable
    UnaryOperator<Runnable> decorator;

    @Nullable
    FailureListener listener;

    boolean priorities;
    boolean single;
    boolean timing;
    boolean traceSubmissions;
    long alertAfterRunningNanos = Watchdog.Limits.OFF;
    long alertAfterWaitingNanos = Watchdog.Limits.OFF;
    long maxQueueWaitNanos = Watchdog.Limits.OFF;

    /** Returns the limits, or throws {@link IllegalStateException} if they are missing or contradict each other. */
    PoolLimits limits() {
        if (sizes == null) {
            throw new IllegalStateException("The number of threads is not stated. Call threads(count)");
        }
        refuseIf(
                coreTimesOut && keepAliveNanos == 0,
                "With a keep-alive of zero, core threads that time out would leave after every task",
                "Call keepAlive with a longer time");
        return sizes.withKeepAliveNanos(keepAliveNanos).withCoreTimesOut(coreTimesOut);
    }

    /** Returns whether a plain pool must queue its tasks inside wrappers. */
    boolean needsWrappers() {
        return decorator != null || timing || traceSubmissions;
    }

    /** Returns how the policy would break the order that such a pool promises, and the fix; or null if it would not. */
    static @Nullable String conflictWithOrder(RejectionPolicy policy, boolean single, boolean priorities) {
        if (single && policy.runsTaskOnCaller()) {
            return "The pool promises one task at a time, in order, so the caller cannot run one."
                    + " BlockPolicy slows the caller down and keeps the order";
        }
        if (priorities && policy.dropsHeadOfQueue()) {
            return "DiscardOldestPolicy drops the head of the queue, which with priorities is the most urgent task."
                    + " Choose another rejectionPolicy";
        }
        return null;
    }

    static void refuseIf(boolean contradiction, String problem, String fix) {
        if (contradiction) {
            throw new IllegalStateException(problem + ". " + fix);
        }
    }
}
