package dev.poolcraft.race.run;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets exactly one strand's carrier run at a time, and stops them all at the end. */
final class ThreadSwitcher {

    private volatile @Nullable Strand running;
    private volatile boolean stopped;

    /**
     * A plain copy of {@code stopped} for the hooks, where a volatile read is a large part of the cost. The running strand sets
     * it itself, and a paused strand reads {@code stopped} as it wakes. Only a stop from outside is seen late.
     */
    private boolean seenStopped;

    @Nullable
    Strand running() {
        return running;
    }

    boolean stopped() {
        return stopped;
    }

    boolean seenStopped() {
        return seenStopped;
    }

    /** Runs {@code first} on the calling carrier, then any strand that is due next and has no carrier yet. */
    void runFrom(Strand first) {
        CarrierThread carrier = (CarrierThread) Thread.currentThread();
        try {
            Strand strand = first;
            while (strand != null) {
                strand.launched = true;
                strand.carrier = carrier;
                carrier.strand = strand;
                running = strand;
                strand.work.run();
                strand = strand.run.end(strand);
                if (strand != null && strand.launched) {
                    resume(strand);
                    return;
                }
            }
        } catch (Discarded expected) {
            // The run is over, and the carrier is free for the next one.
        } finally {
            carrier.strand = null;
        }
    }

    /** Lets {@code next} run, and returns when it is the caller's turn again. */
    void switchTo(Strand caller, Strand next) {
        resume(next);
        while (running != caller && !stopped) {
            LockSupport.park(this);
        }
        caller.run.throwIfOver();
    }

    private void resume(Strand next) {
        boolean launched = next.launched;
        running = next;
        if (launched) {
            LockSupport.unpark(next.carrier);
        } else {
            ((CarrierThread) Thread.currentThread()).pool.execute(() -> runFrom(next));
        }
    }

    /** Wakes every paused strand to be discarded. Nobody waits for that: a discarded strand touches nothing. */
    void stop(List<Strand> strands) {
        seenStopped = true;
        stopped = true;
        for (Strand strand : strands) {
            if (!strand.ended && strand.carrier != Thread.currentThread()) {
                LockSupport.unpark(strand.carrier);
            }
        }
    }
}
