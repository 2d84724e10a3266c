package dev.poolcraft.race.run;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets exactly one strand's carrier run at a time, and stops them all at the end. */
final class Baton {

    private volatile @Nullable Strand holder;
    private volatile boolean dropped;

    /**
     * A plain copy of {@code dropped} for the hooks, where a volatile read is a large part of the cost. The holder sets
     * it itself, and a paused strand reads {@code dropped} as it wakes. Only a drop from outside is seen late.
     */
    private boolean seenDropped;

    @Nullable
    Strand holder() {
        return holder;
    }

    boolean dropped() {
        return dropped;
    }

    boolean seenDropped() {
        return seenDropped;
    }

    /** Runs {@code first} on the calling carrier, then any strand that is due next and has no carrier yet. */
    void carry(Strand first) {
        Carrier carrier = (Carrier) Thread.currentThread();
        try {
            Strand strand = first;
            while (strand != null) {
                strand.launched = true;
                strand.carrier = carrier;
                carrier.strand = strand;
                holder = strand;
                strand.work.run();
                strand = strand.run.end(strand);
                if (strand != null && strand.launched) {
                    giveTo(strand);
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
    void pass(Strand caller, Strand next) {
        giveTo(next);
        while (holder != caller && !dropped) {
            LockSupport.park(this);
        }
        caller.run.throwIfOver();
    }

    private void giveTo(Strand next) {
        boolean launched = next.launched;
        holder = next;
        if (launched) {
            LockSupport.unpark(next.carrier);
        } else {
            ((Carrier) Thread.currentThread()).pool.execute(() -> carry(next));
        }
    }

    /** Wakes every paused strand to be discarded. Nobody waits for that: a discarded strand touches nothing. */
    void drop(List<Strand> strands) {
        seenDropped = true;
        dropped = true;
        for (Strand strand : strands) {
            if (!strand.ended && strand.carrier != Thread.currentThread()) {
                LockSupport.unpark(strand.carrier);
            }
        }
    }
}
