package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.verdict.Failure;
import org.jspecify.annotations.Nullable;

/** One element of {@code checks} in the JSON of {@code check}, {@code list} and {@code grade}. */
public record CheckResult(
        String id,
        String title,
        String kata,
        String testClass,
        Status status,
        @Nullable Failure failure) {

    public enum Status {
        PASSED,
        FAILED,
        /** Not begun, so its tests were not run. */
        OPEN
    }

    public static CheckResult of(Check check, @Nullable Failure failure) {
        return of(check, failure == null ? Status.PASSED : Status.FAILED, failure);
    }

    public static CheckResult of(Check check, Status status, @Nullable Failure failure) {
        return new CheckResult(check.id(), check.title(), check.kata().name(), check.testClass(), status, failure);
    }
}
