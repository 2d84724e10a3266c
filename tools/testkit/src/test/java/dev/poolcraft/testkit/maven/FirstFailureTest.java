package dev.poolcraft.testkit.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.testkit.Gap;
import dev.poolcraft.testkit.InnerJUnit;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.discovery.DiscoverySelectors;

/** Runs a tiny course as a kata's Maven build does. */
@Timeout(60)
class FirstFailureTest {
    @TempDir
    Path folder;

    static class Step1Test {
        @Test
        void solved() {
            assertThat(1 + 1).isEqualTo(2);
        }
    }

    static class Step2Test {
        @Test
        void open() {
            throw Gap.open("01.2");
        }
    }

    static class KataTest {
        @Test
        void wrong() {
            assertThat(1 + 1).as("the sum").isEqualTo(3);
        }
    }

    @Test
    void theRunStopsAtTheFirstOpenStepInCourseOrder() {
        assertThat(testsStartedOf(KataTest.class, Step2Test.class, Step1Test.class))
                .isEqualTo(2);
        assertThat(verdict()).content().startsWith("Step 01.2 is not written yet: FirstFailureTest.java:");
    }

    @Test
    void aWrongAnswerIsNamedWithItsLine() {
        testsStartedOf(KataTest.class);
        assertThat(verdict()).content().contains("KataTest.wrong failed (FirstFailureTest.java:", "the sum");
    }

    @Test
    void aGreenRunClearsAnEarlierVerdict() {
        testsStartedOf(KataTest.class);
        assertThat(testsStartedOf(Step1Test.class)).isOne();
        assertThat(verdict()).isEmptyFile();
    }

    private Path verdict() {
        return folder.resolve("verdict.txt");
    }

    private long testsStartedOf(Class<?>... tests) {
        Map<String, String> asInThePom = Map.of(
                "junit.jupiter.testclass.order.default",
                CourseOrder.class.getName(),
                "junit.jupiter.extensions.autodetection.enabled",
                "true",
                "poolcraft.verdictFile",
                verdict().toString());
        return InnerJUnit.run(
                        Arrays.stream(tests)
                                .map(DiscoverySelectors::selectClass)
                                .toList(),
                        asInThePom)
                .getTestsStartedCount();
    }
}
