package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.course.UserError;
import java.util.HashMap;
import java.util.Map;

/** The time limits of the child JVMs. Each is a system property, so {@code -D} changes it. */
public enum Limit {
    /** For one layer or one test class. Some nested expressions take javac exponential time. */
    COMPILE_MILLIS("poolcraft.compileLimitMillis", 30_000),

    /** The testkit's limit for a plain test. It names each thread's line when it is reached. */
    TEST_MILLIS("poolcraft.timeLimitMillis", 10_000),

    /** Processor time for one thread of a plain test. A busy machine does not bring this limit nearer. */
    CPU_MILLIS("poolcraft.cpuLimitMillis", 2_000),

    /** The last resort, for any one test. */
    KILL_AFTER_MILLIS("poolcraft.killAfterMillis", 120_000);

    private final String property;
    private final long standard;

    Limit(String property, long standard) {
        this.property = property;
        this.standard = standard;
    }

    /** {@code chosen}, with every limit that it leaves out. */
    public static Map<String, String> addedTo(Map<String, String> chosen) {
        Map<String, String> properties = new HashMap<>(chosen);
        if (chosen.keySet().stream().anyMatch(name -> name.startsWith("race."))) {
            // A deeper search takes as long as it takes.
            properties.putIfAbsent(KILL_AFTER_MILLIS.property, String.valueOf(Long.MAX_VALUE));
        }
        for (Limit limit : values()) {
            properties.put(limit.property, String.valueOf(limit.in(properties)));
        }
        return properties;
    }

    public long in(Map<?, ?> properties) {
        Object value = properties.get(property);
        try {
            return value == null ? standard : Long.parseLong(value.toString());
        } catch (NumberFormatException e) {
            throw new UserError(property + " should be a number of milliseconds, not '" + value + "'.", e);
        }
    }
}
