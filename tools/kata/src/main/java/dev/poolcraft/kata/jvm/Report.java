package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a test JVM tells the runner: that it is ready, that a test has started, or a run's verdict.
 *
 * @param reusable whether the JVM is fit for another run
 */
record Report(@Nullable String started, @Nullable Verdict verdict, boolean reusable) {
    static final Report READY = new Report(null, null, true);

    static Report started(String test) {
        return new Report(test, null, false);
    }

    static Report finished(Verdict verdict, boolean reusable) {
        return new Report(null, verdict, reusable);
    }
}
