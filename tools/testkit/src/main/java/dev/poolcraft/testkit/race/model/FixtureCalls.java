package dev.poolcraft.testkit.race.model;

import dev.poolcraft.testkit.ConcurrencyFixture;
import org.junit.jupiter.api.function.Executable;

/** Lets a test class keep its fixtures in fields, whose initialisers also run in each schedule. */
public final class FixtureCalls {

    private FixtureCalls() {}

    /** A schedule needs no clean-up, because its threads are discarded. */
    @StandsFor(value = ConcurrencyFixture.class, step = false)
    @SuppressWarnings("unused")
    public static void afterTest(Executable cleanUp) {}
}
