package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.util.Map;
import java.util.Optional;
import java.util.Timer;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Running several schedules at once changes no verdict and no report. */
class ParallelSearchTest {
    private static final Map<String, String> FOUR_AT_ONCE = Map.of("race.parallelism", "4");
    private static final int VARIANTS = 50;

    @ParameterizedTest
    @ValueSource(strings = {"getThenSet", "ifAroundAwait", "missingVolatile", "lockOrder", "twoPreemptions"})
    void theReportIsTheSame(String scenario) {
        assertThat(Launch.failure(RacyCodeTest.Scenarios.class, scenario, FOUR_AT_ONCE))
                .hasMessage(Launch.report(RacyCodeTest.Scenarios.class, scenario));
    }

    @ParameterizedTest
    @ValueSource(strings = {"everyLaterVariantCounts", "everyLaterVariantSetsAField"})
    void schedulesDoNotSeeEachOthersStaticState(String scenario) {
        assertThat(Launch.outcome(Scenarios.class, scenario, FOUR_AT_ONCE)).isEmpty();
    }

    @Test
    void aRaceOnStaticStateThatIsReachedLateIsReportedTheSame() {
        assertThat(Launch.failure(Scenarios.class, "theLastVariantRaces", FOUR_AT_ONCE))
                .hasMessage(Launch.report(Scenarios.class, "theLastVariantRaces"));
    }

    @Test
    void whatIsNotModelledIsStillNamed() {
        Optional<Throwable> outcome = Launch.outcome(Scenarios.class, "theLastVariantUsesATimer", FOUR_AT_ONCE);
        assertThat(outcome.orElseThrow()).hasMessageContaining("cannot model").hasMessageContaining("Timer");
    }

    static final class Counter {
        static final AtomicInteger COUNT = new AtomicInteger();
    }

    static final class Field {
        private static volatile int value;

        static boolean keeps(int written) {
            value = written;
            for (int look = 0; look < 100; look++) {
                if (value != written) {
                    return false;
                }
            }
            return true;
        }
    }

    /** The first variant runs on its own, so each of these leaves static state alone until the schedules overlap. */
    static class Scenarios {
        @RaceTest
        void everyLaterVariantCounts(Race race) {
            if (race.choose(VARIANTS) > 0) {
                for (int expected = 1; expected <= 100; expected++) {
                    race.promise("Nobody else counts", Counter.COUNT.incrementAndGet() == expected);
                }
            }
        }

        @RaceTest
        void everyLaterVariantSetsAField(Race race) {
            int variant = race.choose(VARIANTS);
            race.promise("Nobody else writes", variant == 0 || Field.keeps(variant));
        }

        @RaceTest
        void theLastVariantRaces(Race race) {
            if (race.choose(VARIANTS) == VARIANTS - 1) {
                race.thread("first", () -> Counter.COUNT.set(Counter.COUNT.get() + 1));
                race.thread("second", () -> Counter.COUNT.set(Counter.COUNT.get() + 1));
                race.awaitQuiet();
                race.promise("No increment is lost", Counter.COUNT.get() == 2);
            }
        }

        @RaceTest
        void theLastVariantUsesATimer(Race race) {
            if (race.choose(VARIANTS) == VARIANTS - 1) {
                new Timer(true).cancel();
            }
        }
    }
}
