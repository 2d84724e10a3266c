package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.poolcraft.testkit.race.Race;
import java.util.Map;
import java.util.Optional;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Runs one race test in a JUnit of its own, so that a test can look at how it fails. These tests sit
 * outside the explorer's package because that package is never rewritten.
 */
final class Launch {

    private Launch() {}

    static Optional<Throwable> outcome(Class<?> scenarios, String method, Map<String, String> settings) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create(LauncherConfig.builder()
                        .enableTestExecutionListenerAutoRegistration(false)
                        .build())
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectMethod(scenarios, method, Race.class))
                                .enableImplicitConfigurationParameters(false)
                                .configurationParameters(settings)
                                .build(),
                        listener);
        assertThat(listener.getSummary().getTestsStartedCount()).isOne();
        assertThat(listener.getSummary().getTestsAbortedCount()).isZero();
        return listener.getSummary().getFailures().stream().findFirst().map(failure -> failure.getException());
    }

    static Throwable failure(Class<?> scenarios, String method, Map<String, String> settings) {
        return outcome(scenarios, method, settings).orElseThrow(() -> new AssertionError(method + " passed"));
    }

    static String report(Class<?> scenarios, String method) {
        Throwable failure = failure(scenarios, method, Map.of());
        if (failure.getClass() != AssertionError.class) {
            throw new AssertionError(method + " ended with no verdict", failure);
        }
        return failure.getMessage();
    }
}
