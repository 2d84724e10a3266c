package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.course.Course;
import java.nio.file.Path;
import java.util.Map;

/**
 * How an {@link Engine} runs tests.
 *
 * @param home where it keeps its cache and runs the tests
 * @param jvms how many test classes can run at once
 * @param properties system properties for the tests
 * @param onReference whether failures should point into {@code solutions} instead of the katas
 */
public record Settings(Path home, int jvms, Map<String, String> properties, boolean onReference) {
    private static final int JVMS = 2;

    public static Settings of(Course course) {
        return new Settings(course.stateDirectory(), JVMS, Map.of(), false);
    }

    /** Starts no JVM that so few runs would leave idle. */
    public Settings forRuns(int runs) {
        return new Settings(home, Math.max(1, Math.min(jvms, runs)), properties, onReference);
    }

    public Settings withProperties(Map<String, String> newProperties) {
        return new Settings(home, jvms, Map.copyOf(newProperties), onReference);
    }

    public Settings onReference(boolean newOnReference) {
        return new Settings(home, jvms, properties, newOnReference);
    }
}
