package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.compile.Build;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks a test JVM to run one class, with some JUnit configuration parameters.
 *
 * @param steering if given, the one schedule to run instead of the class's tests
 */
public record TestRequest(
        String testClass,
        Build build,
        boolean raceTestsOnly,
        Map<String, String> parameters,
        @Nullable Steering steering) {
    public TestRequest(String testClass, Build build, boolean raceTestsOnly, Map<String, String> parameters) {
        this(testClass, build, raceTestsOnly, parameters, null);
    }

    /** A schedule of one race test. An empty name stands for the class's first. */
    public record Steering(String test, String schedule) {}
}
