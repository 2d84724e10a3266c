package dev.poolcraft.race.run;

import org.jspecify.annotations.Nullable;

/** A rival that gets in before each step that other threads take on an atomic or volatile, and so wins every race. */
public final class WinningRival {

    private final Run run;
    private @Nullable Strand winner;
    private @Nullable Strand loser;

    WinningRival(Run run) {
        this.run = run;
    }

    /** Decides whether this is the one schedule that has a winner. If so, the caller starts it. */
    public boolean isWanted() {
        if (run.plan.freeMovesOnly || run.random != null || run.choose(2) == 0) {
            return false;
        }
        run.plan.freeMovesOnly = true;
        run.plan.disturbed = true;
        return true;
    }

    /** Makes a strand that has yet to run the winner. */
    public void appoint(Strand strand) {
        winner = strand;
        strand.uninterrupted = true;
        strand.waiting = Wait.until(() -> loser != null);
    }

    /** Called before a step on an atomic or volatile. A winner that is blocked in its own work misses its turn. */
    public void cutIn(Strand strand, Site site) {
        if (winner == null
                || strand == winner
                || strand.id == 0
                || strand.muted()
                || site.origin() == Origin.SCENARIO) {
            return;
        }
        loser = strand;
        if (winner.canRun()) {
            if (!winner.launched) {
                winner.waiting = null;
            }
            // Losing is not spinning, and a lost round does not count towards the limit on steps.
            strand.spinning.reset();
            run.limits.refundStep();
            run.switchTo(strand, winner);
        }
    }

    /** Called by the winner after each round. Hands the processor back, and returns when the next round is due. */
    public void awaitNextRound(Strand self, boolean last) {
        Strand next = loser;
        loser = null;
        Wait turn = Wait.until(() -> loser != null && !last);
        if (next == null || !next.canRun()) {
            self.blockUnseen(turn);
            return;
        }
        self.waiting = turn;
        run.switchTo(self, next);
        self.waiting = null;
        self.spinning.reset();
    }

    boolean is(Strand strand) {
        return strand == winner;
    }
}
