package dev.poolcraft.testkit.race.run;

/** Unwinds a thread whose run is over, or an invariant that would have to wait. */
public final class Discarded extends Error {

    private static final long serialVersionUID = 1L;

    Discarded() {
        super("The race explorer has finished with this thread", null, false, false);
    }
}
