package dev.poolcraft.race.run;

import dev.poolcraft.race.schedule.Move;
import dev.poolcraft.race.trace.Action;

/** What may go wrong at a single call through no fault of the caller. Each is a move that the search can try. */
public final class SpuriousEvents {

    public final Faults faults;

    private final Run run;
    private boolean bystanders;

    SpuriousEvents(Run run) {
        this.run = run;
        this.faults = new Faults(run);
    }

    /** The JDK lets any weak compare-and-set fail for no reason. */
    public boolean weakCompareAndSetFails(Strand strand) {
        return happens(strand, Action.MISHAP, "fails spuriously");
    }

    /** The JVM may wake any waiter. By default the model wakes the one that has waited longest. */
    public boolean notifyPicksTheLatest(Strand strand) {
        return happens(strand, Action.OTHER_REMARK, "notify picks the thread that began to wait last");
    }

    /** By default the caller of a parallel stream does all its work, as it may when the common pool is busy. */
    public boolean streamForks(Strand strand) {
        return happens(strand, Action.OTHER_REMARK, "shares a parallel stream's elements with other threads");
    }

    public void letBystandersHoldLocks() {
        bystanders = true;
    }

    public boolean hasBystanders() {
        return bystanders;
    }

    public boolean bystanderHoldsLock(Strand strand) {
        return happens(strand, Action.MISHAP, "finds the lock held by a bystander");
    }

    private boolean happens(Strand strand, Action action, String words) {
        boolean happens = !strand.muted() && run.decide(strand, Move.Kind.FAIL, true);
        if (happens) {
            run.trace.remark(strand, action, words);
        }
        return happens;
    }

    /** Called as a strand is about to block. Its first stray interrupt is free, and later ones count as preemptions. */
    void beforeWait(Strand strand) {
        if (strand.exposedToInterrupts && run.decide(strand, Move.Kind.INTERRUPT, strand.strayInterrupts > 0)) {
            strand.strayInterrupts++;
            run.trace.remark(strand, Action.MISHAP, "gets a stray interrupt");
            ((Strand.Identity) strand.thread).setInterruptPending();
        }
    }
}
