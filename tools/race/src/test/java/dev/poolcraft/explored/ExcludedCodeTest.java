package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library that is not rewritten keeps its thread-locals on real threads, as a logger's context does. */
class ExcludedCodeTest {

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void noThreadFindsAnotherThreadsValue(String parallelism) {
        Map<String, String> settings = Map.of("race.exclude", Context.class.getName(), "race.parallelism", parallelism);
        assertThat(Launch.outcome(Scenarios.class, "eachThreadStartsEmpty", settings))
                .isEmpty();
    }

    @Test
    void aValueThatWasNotHandedOnIsMissed() {
        assertThat(Launch.failure(
                        Scenarios.class,
                        "secondThreadExpectsTheValue",
                        Map.of("race.exclude", Context.class.getName())))
                .hasMessageContaining("The second thread has the request");
    }

    @Test
    void aLibraryFindsTheTestsContextClassLoader() {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(new ClassLoader("the test's", original) {});
        try {
            assertThat(Launch.outcome(
                            Scenarios.class, "asksForTheLoader", Map.of("race.exclude", Context.class.getName())))
                    .isEmpty();
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }

    public static final class Context {
        public static final ThreadLocal<String> REQUEST = new ThreadLocal<>();

        public static String loaderName() {
            return Thread.currentThread().getContextClassLoader().getName();
        }

        private Context() {}
    }

    static class Scenarios {
        @RaceTest
        void eachThreadStartsEmpty(Race race) throws Throwable {
            Counters.Plain counter = new Counters.Plain();
            Race.Action serve = () -> {
                race.promise("A new thread has no request", Context.REQUEST.get() == null);
                Context.REQUEST.set("request");
                synchronized (counter) {
                    counter.increment();
                }
            };
            race.thread("first", serve);
            race.thread("second", serve);
            serve.run();
        }

        @RaceTest
        void asksForTheLoader(Race race) {
            assertThat(Context.loaderName()).isEqualTo("the test's");
        }

        @RaceTest(preemptions = 0)
        void secondThreadExpectsTheValue(Race race) {
            Race.Action second = () -> race.promise("The second thread has the request", Context.REQUEST.get() != null);
            race.thread("first", () -> {
                Context.REQUEST.set("request");
                race.thread("second", second);
            });
        }
    }
}
