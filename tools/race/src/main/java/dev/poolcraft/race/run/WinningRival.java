package dev.poolcraft.race.run;

import org.jspecify.annotations.Nullable;

/** A rival that gets in before each step that other threads take on an atomic or volatile, and so wins every race. */
public final class WinningRival {

    private final Run run;
    private @Nullable Fiber winner;
    private @Nullable Fiber loser;

    WinningRival(Run run) {
        this.run = run;
    }

    /** Decides whether this is the one schedule that has a winner. If so, the caller starts it. */
    public boolean isWanted() {
        if (run.cursor.freeMovesOnly || run.random != null || run.choose(2) == 0) {
            return false;
        }
        run.cursor.freeMovesOnly = true;
        run.cursor.preempted = true;
        return true;
    }

    /** Makes a fiber that has yet to run the winner. */
    public void appoint(Fiber fiber) {
        winner = fiber;
        fiber.neverPreempted = true;
        fiber.waiting = Wait.until(() -> loser != null);
    }

    /** Called before a step on an atomic or volatile. A winner that is blocked in its own work misses its turn. */
    public void cutIn(Fiber fiber, Site site) {
        if (winner == null || fiber == winner || fiber.id == 0 || fiber.muted() || site.origin() == Origin.SCENARIO) {
            return;
        }
        loser = fiber;
        if (winner.canRun()) {
            if (!winner.launched) {
                winner.waiting = null;
            }
            // Losing is not spinning, and a lost round does not count towards the limit on steps.
            fiber.spinning.reset();
            run.limits.refundStep();
            run.switchTo(fiber, winner);
        }
    }

    /** Called by the winner after each round. Hands the processor back, and returns when the next round is due. */
    public void awaitNextRound(Fiber self, boolean last) {
        Fiber next = loser;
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

    boolean is(Fiber fiber) {
        return fiber == winner;
    }
}
