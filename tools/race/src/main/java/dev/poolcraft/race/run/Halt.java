package dev.poolcraft.race.run;

import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/**
 * Why a run stopped early.
 *
 * @param words the promise that broke, or the operation that cannot be modelled
 */
public record Halt(Kind kind, String words, @Nullable Throwable cause) {

    /** The last two are not verdicts on the code, and end the search at once. */
    public enum Kind {
        BROKEN_PROMISE,
        THROWN,
        DEADLOCK,
        ENDLESS,
        /** A plugin ended the search, or an assumption or a class initialiser failed: the cause goes to JUnit as it is. */
        CANNOT_RUN,
        UNMODELLED
    }

    /** The halt for something that escaped from one of the scenario's threads. */
    public static Halt thrown(Throwable thrown) {
        if (thrown instanceof TestAbortedException
                || thrown instanceof ExceptionInInitializerError
                || thrown instanceof NoClassDefFoundError) {
            return new Halt(Kind.CANNOT_RUN, "", thrown);
        }
        return thrown instanceof IllegalAccessError || thrown instanceof NoSuchMethodError
                ? new Halt(Kind.UNMODELLED, "a call that failed with " + thrown, thrown)
                : new Halt(Kind.THROWN, "", thrown);
    }

    /** This halt, with a cause that any thread can print. Called by the fiber that ends the run. */
    Halt printable() {
        return kind == Kind.THROWN && cause != null
                ? new Halt(kind, words, PrintableExceptions.printable(cause))
                : this;
    }
}
