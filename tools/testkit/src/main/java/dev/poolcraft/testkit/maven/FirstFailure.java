package dev.poolcraft.testkit.maven;

import dev.poolcraft.testkit.Gap;
import dev.poolcraft.testkit.OwnCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Makes a kata's Maven build end with one thing to do. It skips every test after the first failure, and leaves that
 * failure in the file named by the configuration parameter {@code poolcraft.verdictFile}, for the build to print last.
 * Without that parameter it does nothing.
 */
public final class FirstFailure implements TestExecutionListener, ExecutionCondition {
    private static final String FILE_PARAMETER = "poolcraft.verdictFile";
    private static final String UNFINISHED = "The tests did not run to their end. Run ./kata to see why.";

    private @Nullable Path verdictFile;
    private boolean failed;

    /** For the service loader, which needs it public and makes one instance for each role. */
    public FirstFailure() {}

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        verdictFile =
                plan.getConfigurationParameters().get(FILE_PARAMETER, Path::of).orElse(null);
        // Written first and taken back last, so that a JVM that dies on the way cannot pass.
        write(UNFINISHED);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED && !failed) {
            failed = true;
            write(describe(test, result.getThrowable().orElseThrow()));
        }
    }

    @Override
    public void testPlanExecutionFinished(TestPlan plan) {
        if (!failed) {
            write("");
        }
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        Optional<String> verdict = context.getConfigurationParameter(FILE_PARAMETER, file -> read(Path.of(file)));
        return verdict.isEmpty() || verdict.get().equals(UNFINISHED)
                ? ConditionEvaluationResult.enabled("Nothing has failed")
                : ConditionEvaluationResult.disabled("An earlier test failed");
    }

    private static String describe(TestIdentifier test, Throwable failure) {
        if (failure instanceof Gap) {
            return failure.getMessage() + "\nThe lesson is in this kata's README.md, and ./kata guides you through it.";
        }
        String name = test.getSource().orElse(null) instanceof MethodSource method
                ? method.getJavaClass().getSimpleName() + "." + method.getMethodName()
                : test.getDisplayName();
        String place = OwnCode.innermost(failure.getStackTrace())
                .map(frame -> " (" + OwnCode.lineOf(frame) + ")")
                .orElse("");
        return name + " failed" + place + "\n" + (failure instanceof AssertionError ? failure.getMessage() : failure);
    }

    private void write(String verdict) {
        try {
            if (verdictFile != null) {
                Files.writeString(verdictFile, verdict);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
