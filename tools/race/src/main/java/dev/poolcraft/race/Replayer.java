package dev.poolcraft.race;

import dev.poolcraft.race.trace.RaceTrace;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/**
 * Runs a class's race tests under schedules of the caller's choice. To steer a run, play the schedule of one of the
 * choices in its trace. The classes are rewritten once, so each later call costs only one run.
 */
public final class Replayer {

    /** Each thread runs until it blocks or ends. */
    public static final String DEFAULT_SCHEDULE = "0";

    private final Class<?> testClass;
    private final Explorer explorer = new Explorer();

    public Replayer(Class<?> testClass) {
        this.testClass = testClass;
    }

    /** The names of the class's race tests, in alphabetical order. */
    public List<String> tests() {
        return methods().stream().map(Method::getName).sorted().toList();
    }

    /**
     * The trace of one schedule, whether it passes or fails.
     *
     * @throws Throwable what the test would throw if there is no verdict: the schedule does not fit the code, say
     */
    public RaceTrace play(String test, String schedule) throws Throwable {
        Method method = methods().stream()
                .filter(candidate -> candidate.getName().equals(test))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no race test called " + test + "."));
        Map<String, String> replay = Map.of("race.replay", test + ":" + schedule);
        RaceSettings settings = RaceSettings.of(method, name -> Optional.ofNullable(replay.get(name)));
        try {
            return explorer.explore(testClass, test, settings).orElseThrow();
        } catch (RaceFailure failure) {
            return failure.trace();
        }
    }

    private List<Method> methods() {
        return AnnotationSupport.findAnnotatedMethods(testClass, RaceTest.class, HierarchyTraversalMode.TOP_DOWN);
    }
}
