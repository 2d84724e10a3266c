package dev.poolcraft.race.run;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets exactly one fiber's carrier run at a time, and stops them all at the end. */
final class ThreadSwitcher {

    private volatile @Nullable Fiber running;
    private volatile boolean stopped;

    /**
     * A plain copy of {@code stopped} for the hooks, where a volatile read is a large part of the cost. The running fiber sets
     * it itself, and a paused fiber reads {@code stopped} as it wakes. Only a stop from outside is seen late.
     */
    private boolean seenStopped;

    @Nullable
    Fiber running() {
        return running;
    }

    boolean stopped() {
        return stopped;
    }

    boolean seenStopped() {
        return seenStopped;
    }

    /** Runs {@code first} on the calling carrier, then any fiber that is due next and has no carrier yet. */
    void runFrom(Fiber first) {
        CarrierThread carrier = (CarrierThread) Thread.currentThread();
        try {
            Fiber fiber = first;
            while (fiber != null) {
                fiber.launched = true;
                fiber.carrier = carrier;
                carrier.fiber = fiber;
                running = fiber;
                fiber.work.run();
                fiber = fiber.run.end(fiber);
                if (fiber != null && (fiber.launched || first.run.program.usesRealThreadLocals)) {
                    resume(fiber);
                    return;
                }
            }
        } catch (Discarded expected) {
            // The run is over, and the carrier is free for the next one.
        } finally {
            carrier.fiber = null;
            carrier.reusable &= !first.run.program.usesRealThreadLocals;
        }
    }

    /** Lets {@code next} run, and returns when it is the caller's turn again. */
    void switchTo(Fiber caller, Fiber next) {
        resume(next);
        while (running != caller && !stopped) {
            LockSupport.park(this);
        }
        caller.run.throwIfOver();
    }

    private void resume(Fiber next) {
        boolean launched = next.launched;
        running = next;
        if (launched) {
            LockSupport.unpark(next.carrier);
        } else {
            ((CarrierThread) Thread.currentThread()).pool.execute(() -> runFrom(next));
        }
    }

    /** Wakes every paused fiber to be discarded. Nobody waits for that: a discarded fiber touches nothing. */
    void stop(List<Fiber> fibers) {
        seenStopped = true;
        stopped = true;
        for (Fiber fiber : fibers) {
            if (!fiber.ended && fiber.carrier != Thread.currentThread()) {
                LockSupport.unpark(fiber.carrier);
            }
        }
    }
}
