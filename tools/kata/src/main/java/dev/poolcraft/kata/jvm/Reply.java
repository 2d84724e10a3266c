package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a resident JVM tells the runner. At most one of the first three is given, and none means that the JVM is ready.
 *
 * @param started the test that it has just begun
 * @param verdict the answer to the request
 * @param writeError why there is no answer, which is a fault of the machine and not of the code
 * @param reusable whether the JVM is fit for another request
 */
public record Reply(
        @Nullable String started,
        @Nullable Verdict verdict,
        @Nullable String writeError,
        boolean reusable) {
    public static final Reply READY = new Reply(null, null, null, true);

    public static Reply started(String test) {
        return new Reply(test, null, null, false);
    }

    public static Reply finished(Verdict verdict, boolean reusable) {
        return new Reply(null, verdict, null, reusable);
    }

    public static Reply cannotWrite(String why) {
        return new Reply(null, null, why, true);
    }
}
