package dev.poolcraft.kata.testrun;

import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips the rest of a run after a failure, as only the first is shown. Public because JUnit loads it as a service. */
public final class StopAtFirstFailure implements ExecutionCondition {
    private static volatile BooleanSupplier decided = () -> false;

    static void stopWhen(BooleanSupplier condition) {
        decided = condition;
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return decided.getAsBoolean()
                ? ConditionEvaluationResult.disabled("An earlier test failed")
                : ConditionEvaluationResult.enabled("No test has failed");
    }
}
