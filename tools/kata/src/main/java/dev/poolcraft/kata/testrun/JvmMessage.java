package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a test JVM tells the runner: that it is ready, that a test has started, or a run's verdict.
 *
 * @param reusable whether the JVM is fit for another run
 */
record JvmMessage(@Nullable String started, @Nullable Verdict verdict, boolean reusable) {
    static final JvmMessage READY = new JvmMessage(null, null, true);

    static JvmMessage started(String test) {
        return new JvmMessage(test, null, false);
    }

    static JvmMessage finished(Verdict verdict, boolean reusable) {
        return new JvmMessage(null, verdict, reusable);
    }
}
