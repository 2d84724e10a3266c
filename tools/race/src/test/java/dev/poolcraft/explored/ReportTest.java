package dev.poolcraft.explored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.poolcraft.race.Race;
import dev.poolcraft.race.RaceTest;
import java.lang.ref.ReferenceQueue;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the learner is shown, how a schedule is replayed, and what happens when there can be no verdict. */
class ReportTest {

    private static final Class<?> RACY = RacyCodeTest.Scenarios.class;

    @Test
    void tellsWhatHappenedAndQuotesTheLinesOfTheShortestSchedule() {
        assertThat(Launch.report(RACY, "plainIncrement").replaceAll("(java|increment):\\d+", "$1:NN"))
                .isEqualTo("""
                        Here "first" reads count at Counters.java:NN and is preempted, and "second" changes it from 0 to 1
                        before it goes on.
                        --- Counters.java ----------------------------------------------------------------------------------
                        first  increment:NN  return ++count;                            // reads count -> 0
                               >>> PREEMPTED in the middle of this line
                        second increment:NN  return ++count;                            // reads count -> 0; sets count = 1
                        first  increment:NN  return ++count;                            // writes count = 1
                        test   increment:NN  return ++count;                            // reads count -> 1; sets count = 2
                        --- To debug this order: -Drace.replay=plainIncrement:3r2
                        Seen: counter.increment() = 2
                        Broken promise: No increment is lost""");
    }

    @Test
    void aLongScheduleIsFoldedAndReadsTheSameEveryTime() {
        String report = Launch.report(Scenarios.class, "workerIsNotYetIdleAgain");
        assertThat(report.lines()).hasSizeLessThanOrEqualTo(20).allMatch(line -> line.length() <= 100);
        assertThat(report).contains("ThreadPoolExecutor.java:", "PREEMPTED");
        assertThat(Launch.report(Scenarios.class, "workerIsNotYetIdleAgain")).isEqualTo(report);
    }

    @Test
    void setUpIsLeftOut() {
        assertThat(Launch.report(Scenarios.class, "failsAfterSetUp"))
                .contains("acts")
                .doesNotContain("prepares");
    }

    @Test
    void aReplayRunsJustTheScheduleThatItIsGiven() {
        String report = Launch.report(RACY, "parkWithoutRecheck");
        String setting = report.replaceAll("(?s).*-Drace.replay=(\\S+).*", "$1");
        assertThat(Launch.failure(RACY, "parkWithoutRecheck", Map.of("race.replay", setting)))
                .hasMessage(report);
        assertThat(Launch.outcome(RACY, "parkWithoutRecheck", Map.of("race.replay", "parkWithoutRecheck:0")))
                .isEmpty();
    }

    @Test
    void aReplayThatNoLongerFitsSaysSo() {
        assertThat(Launch.failure(Scenarios.class, "staleReplay", Map.of())).hasMessageContaining("does not fit");
    }

    @ParameterizedTest
    @CsvSource({
        "race.replay, getThenSet:3x, is not a schedule",
        "race.replay, 3r2, METHOD:SCHEDULE",
        "race.preemptions, -1, whole number",
        "race.verbose, yes, true or false"
    })
    void aBadSettingIsExplained(String name, String value, String explanation) {
        assertThat(Launch.failure(RACY, "getThenSet", Map.of(name, value))).hasMessageContaining(explanation);
    }

    @ParameterizedTest
    @CsvSource({"negativeBound, preemptions", "negativeSample, schedules"})
    void aNegativeNumberInTheAnnotationIsRefused(String scenario, String setting) {
        assertThat(Launch.failure(Scenarios.class, scenario, Map.of()))
                .hasMessageContaining(setting + " must not be negative");
    }

    @ParameterizedTest
    @CsvSource({"usesATimer, Timer.cancel", "reallyBlocks, ReferenceQueue.remove"})
    void anUnmodelledOperationIsNamed(String scenario, String operation) {
        assertThat(Launch.failure(Scenarios.class, scenario, Map.of("race.patienceMillis", "300")))
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("cannot model " + operation + " at ReportTest.java:");
    }

    @Test
    void anUnmodelledOperationInAStaticFieldIsNamedInEveryTestThatNeedsItsClass() {
        assertThat(Launch.run(List.of(selectClass(StaticLocalScenarios.class)), Map.of())
                        .getFailures())
                .hasSize(2)
                .allSatisfy(failure -> assertThat(failure.getException())
                        .hasMessageContaining("cannot model InheritableThreadLocal at ReportTest.java:"));
    }

    @Test
    void whatAClassInitialiserThrowsIsShown() {
        assertThat(Launch.failure(Scenarios.class, "usesABrokenClass", Map.of()))
                .isInstanceOf(ExceptionInInitializerError.class)
                .hasCauseInstanceOf(NumberFormatException.class);
    }

    @Test
    void stressModeRunsOnRealThreads() {
        Map<String, String> stress = Map.of("race.stressMillis", "1");
        assertThat(Launch.outcome(Scenarios.class, "usesATimer", stress)).isEmpty();
        assertThat(Launch.failure(Scenarios.class, "failsAfterSetUp", stress)).hasMessageContaining("Stress round 1");
    }

    static class Scenarios {
        @RaceTest
        void workerIsNotYetIdleAgain(Race race) throws Exception {
            ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
            pool.submit(() -> race.step("the first task runs")).get();
            pool.submit(() -> race.step("the second task runs")).get();
        }

        @RaceTest
        void failsAfterSetUp(Race race) {
            race.step("prepares");
            race.endSetUp();
            race.step("acts");
            race.promise("Never kept", false);
        }

        @RaceTest(replay = "900r5")
        void staleReplay(Race race) {
            race.step("the only step");
        }

        @RaceTest(preemptions = -1)
        void negativeBound(Race race) {}

        @RaceTest(schedules = -1)
        void negativeSample(Race race) {}

        @RaceTest
        void usesABrokenClass(Race race) {
            race.step("reads " + Broken.SIZE);
        }

        @RaceTest
        void usesATimer(Race race) {
            new Timer(true).cancel();
        }

        @RaceTest
        void reallyBlocks(Race race) throws InterruptedException {
            new ReferenceQueue<>().remove();
        }
    }

    static class Broken {
        static final int SIZE = Integer.parseInt("large");
    }

    static class Session {
        static final ThreadLocal<String> USER = new InheritableThreadLocal<>();
    }

    static class StaticLocalScenarios {
        @RaceTest
        void sets(Race race) {
            Session.USER.set("ada");
        }

        @RaceTest
        void removes(Race race) {
            Session.USER.remove();
        }
    }
}
