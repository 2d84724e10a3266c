package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.loop.StepList.Status;
import dev.poolcraft.kata.verdict.Failure;
import org.jspecify.annotations.Nullable;

/** One element of {@code checks} in the JSON of {@code check} and {@code list}. */
record CheckJson(String id, String title, String kata, String testClass, Status status, @Nullable Failure failure) {

    CheckJson(Check check, Status status, @Nullable Failure failure) {
        this(check.id(), check.title(), check.kata().name(), check.testClass(), status, failure);
    }
}
