package dev.poolcraft.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs sample tests in a JUnit of their own, so that a test can look at how they fail. */
public final class InnerJUnit {
    private InnerJUnit() {}

    public static TestExecutionSummary run(List<? extends DiscoverySelector> tests, Map<String, String> settings) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(tests)
                                .enableImplicitConfigurationParameters(false)
                                .configurationParameters(settings)
                                .build(),
                        listener);
        return listener.getSummary();
    }

    /** What the one selected test threw, if anything. */
    public static Optional<Throwable> outcomeOf(DiscoverySelector test, Map<String, String> settings) {
        TestExecutionSummary summary = run(List.of(test), settings);
        assertThat(summary.getTestsStartedCount()).isOne();
        assertThat(summary.getTestsAbortedCount()).isZero();
        return summary.getFailures().stream().findFirst().map(TestExecutionSummary.Failure::getException);
    }
}
