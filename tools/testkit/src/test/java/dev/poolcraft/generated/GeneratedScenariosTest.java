package dev.poolcraft.generated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.poolcraft.generated.Permits.Mistake;
import dev.poolcraft.race.Race;
import dev.poolcraft.testkit.InnerJUnit;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import dev.poolcraft.testkit.scenario.Layer;
import dev.poolcraft.testkit.scenario.Operation;
import dev.poolcraft.testkit.scenario.Scenarios;
import dev.poolcraft.testkit.scenario.SequentialModel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each rule of the kit catches its mistake in a layer that says nothing about that mistake. */
@Timeout(120)
class GeneratedScenariosTest {
    /** A property, because the explorer runs a copy of these classes, with static fields of its own. */
    private static final String MISTAKE = "generated.mistake";

    static final class PermitsLayer extends Layer {
        private final Permits permits = new Permits(Mistake.valueOf(System.getProperty(MISTAKE)));
        private final SequentialModel<Integer> model = new SequentialModel<>(race, 0);

        PermitsLayer(Race race, String step) {
            super(race, step);
            gap("01.9", "release", this::release);
            Operation acquire = gap("01.9", "acquire", this::acquire)
                    .interruptible()
                    .timed()
                    .waitsWhile("Nobody sleeps beside a permit", () -> permits.count() == 0, this::release);
            gap("01.10", "unwritten", () -> race.promise("A later step's gap is never used", false));
            bystander(() -> permits.lock);
            start("There is no permit", () -> {});
            start("There is a permit", this::release);
            start("A thread has waited for a while", () -> {
                begin(acquire);
                race.advance(LIMIT.dividedBy(2));
            });
        }

        private void release() {
            model.run("release", permits::release, count -> count + 1);
        }

        private void acquire() throws Exception {
            model.timedCall(
                    "acquire",
                    () -> permits.tryAcquire(LIMIT.toNanos()),
                    (count, got) -> got != count > 0 ? null : Integer.valueOf(Math.max(0, count - 1)));
        }

        @Override
        protected void checkAtEnd() throws Exception {
            model.call("count", permits::count, (count, seen) -> count.equals(seen) ? count : null);
            model.check("No permit is lost");
        }
    }

    @Scenarios(layer = PermitsLayer.class, step = "01.9")
    static final class Sample extends GeneratedScenarios {}

    private static List<String> failuresWith(Mistake mistake) {
        System.setProperty(MISTAKE, mistake.name());
        var summary = InnerJUnit.run(List.of(selectClass(Sample.class)), Map.of());
        assertThat(summary.getTestsStartedCount()).isEqualTo(3);
        return summary.getFailures().stream()
                .map(failure ->
                        String.valueOf(failure.getException().getMessage()).replaceAll("\\s+", " "))
                .toList();
    }

    @AfterEach
    void forgetTheMistake() {
        System.clearProperty(MISTAKE);
    }

    @Test
    void rightCodePasses() {
        assertThat(failuresWith(Mistake.NONE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "NO_SIGNAL, Nobody sleeps beside a permit",
        "POLLS, it does not poll",
        "GIVES_UP_ON_A_BUSY_LOCK, No permit is lost",
        "LEAKS_THE_LOCK, Every lock is freed",
        "SWALLOWS_INTERRUPTS, No interrupt is swallowed",
        "IGNORES_INTERRUPTS, An interrupt ends the wait of acquire",
        "RESTARTS_THE_CLOCK, acquire gives up at its deadline",
        "GIVES_UP_EARLY, acquire does not give up before its time"
    })
    void aMistakeBreaksAPlainPromise(Mistake mistake, String promise) {
        assertThat(failuresWith(mistake)).anyMatch(report -> report.contains(promise), promise);
    }
}
