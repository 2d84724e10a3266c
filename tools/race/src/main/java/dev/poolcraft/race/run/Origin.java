package dev.poolcraft.race.run;

/** Whose code a rewritten class is, which decides how closely it is watched. */
public enum Origin {
    /** The test and its fakes: plain memory is not watched. */
    SCENARIO,
    /** The code under test: everything is watched, and data races are reported. */
    UNDER_TEST,
    /** A copy of a JDK executor or future: explored like the code under test, but its data races are deliberate. */
    JDK_UNDER_TEST,
    /** A copy of a JDK lock or queue: trusted, so each call is a single step unless it blocks. */
    JDK_LIBRARY
}
