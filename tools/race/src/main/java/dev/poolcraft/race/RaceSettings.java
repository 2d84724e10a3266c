package dev.poolcraft.race;

import dev.poolcraft.race.schedule.Schedule;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * How one race test is run: its annotation, overridden by JUnit's configuration parameters, which
 * include the system properties.
 *
 * @param patience how long a thread may stay blocked on something that is not modelled
 * @param parallelism how many schedules may be played at once
 */
record RaceSettings(
        int preemptions,
        int schedules,
        Optional<Integer> randomSchedules,
        boolean faults,
        List<String> excluded,
        Optional<Schedule> replay,
        Optional<Duration> stress,
        Duration patience,
        int parallelism,
        boolean verbose) {

    private static final int PATIENCE_MILLIS = 5_000;
    private static final int MOST_PARALLELISM = 64;

    static RaceSettings of(Method method, Function<String, Optional<String>> properties) {
        RaceTest test = AnnotationSupport.findAnnotation(method, RaceTest.class).orElseThrow();
        Optional<Schedule> replay = read(properties, "race.replay", ".*:.*", "METHOD:SCHEDULE, as in a report")
                .filter(text -> text.startsWith(method.getName() + ":"))
                .map(text -> text.substring(text.indexOf(':') + 1))
                .or(() -> Optional.of(test.replay()).filter(text -> !text.isEmpty()))
                .map(Schedule::parse);
        return new RaceSettings(
                number(properties, "race.preemptions").orElse(notNegative("preemptions", test.preemptions())),
                number(properties, "race.schedules").orElse(notNegative("schedules", test.schedules())),
                number(properties, "race.randomSchedules"),
                test.faults(),
                properties.apply("race.exclude").stream()
                        .flatMap(names -> Arrays.stream(names.split("[,\\s]+")))
                        .filter(name -> !name.isEmpty())
                        .toList(),
                replay,
                number(properties, "race.stressMillis").map(Duration::ofMillis),
                Duration.ofMillis(number(properties, "race.patienceMillis").orElse(PATIENCE_MILLIS)),
                Math.max(1, Math.min(number(properties, "race.parallelism").orElse(1), MOST_PARALLELISM)),
                read(properties, "race.verbose", "(?i)true|false", "true or false")
                        .map(Boolean::parseBoolean)
                        .orElse(false));
    }

    private static int notNegative(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException("@RaceTest's " + name + " must not be negative, and is " + value);
        }
        return value;
    }

    private static Optional<Integer> number(Function<String, Optional<String>> properties, String name) {
        return read(properties, name, "\\d{1,9}", "a whole number below a billion")
                .map(Integer::valueOf);
    }

    private static Optional<String> read(
            Function<String, Optional<String>> properties, String name, String pattern, String form) {
        Optional<String> text = properties.apply(name);
        if (text.isPresent() && !text.get().matches(pattern)) {
            throw new IllegalArgumentException(name + " must be " + form + ", not " + text.get());
        }
        return text;
    }
}
