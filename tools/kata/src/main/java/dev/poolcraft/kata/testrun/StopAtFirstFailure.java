package dev.poolcraft.kata.testrun;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips the rest of a run after a failure, as only the first is shown. Public because JUnit loads it as a service. */
public final class StopAtFirstFailure implements ExecutionCondition {
    private static volatile boolean stopped;

    static void setStopped(boolean value) {
        stopped = value;
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return stopped
                ? ConditionEvaluationResult.disabled("An earlier test failed")
                : ConditionEvaluationResult.enabled("No test has failed");
    }
}
