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
        Optional<Schedule> replay = properties
                .apply("race.replay")
                .filter(text -> methodIn(text).equals(method.getName()))
                .map(text -> text.substring(text.indexOf(':') + 1))
                .or(() -> Optional.of(test.replay()).filter(text -> !text.isEmpty()))
                .map(Schedule::parse);
        return new RaceSettings(
                number(properties, "race.preemptions").orElse(test.preemptions()),
                number(properties, "race.schedules").orElse(test.schedules()),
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
                properties.apply("race.verbose").map(Boolean::parseBoolean).orElse(false));
    }

    private static String methodIn(String replay) {
        if (!replay.contains(":")) {
            throw new IllegalArgumentException("race.replay must be METHOD:SCHEDULE, as in a report, not " + replay);
        }
        return replay.substring(0, replay.indexOf(':'));
    }

    private static Optional<Integer> number(Function<String, Optional<String>> properties, String name) {
        return properties.apply(name).map(text -> {
            if (!text.matches("\\d{1,9}")) {
                throw new IllegalArgumentException(name + " must be a whole number below a billion, not " + text);
            }
            return Integer.valueOf(text);
        });
    }
}
