package dev.poolcraft.explored;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import dev.poolcraft.testkit.InnerJUnit;
import dev.poolcraft.testkit.race.Race;
import java.util.Map;
import java.util.Optional;

/**
 * Runs one race test in a JUnit of its own, so that a test can look at how it fails. These tests sit
 * outside the explorer's package because that package is never rewritten.
 */
final class Launch {

    private Launch() {}

    static Optional<Throwable> outcome(Class<?> scenarios, String method, Map<String, String> settings) {
        return InnerJUnit.outcomeOf(selectMethod(scenarios, method, Race.class), settings);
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
