package dev.poolcraft.kata.testrun;

import org.jspecify.annotations.Nullable;

/** What the runner tells a test JVM: to run a request, or to cut the latest one short. */
record RunnerMessage(@Nullable TestRequest request) {
    static final RunnerMessage CANCEL = new RunnerMessage(null);
}
