package dev.poolcraft.kata.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.Reference;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.xml.sax.InputSource;

@Timeout(120)
class LabTest {
    /** Its tasks outlast the run, so what becomes of each does not depend on the machine's speed. */
    private static final String SATURATED =
            "--core 1 --max 2 --queue array:2 --tasks 5 --task-time 30000 --shutdown-now-at 0";

    static Stream<Arguments> workloadsWithOneOutcome() {
        return Stream.of(
                Arguments.of(
                        SATURATED,
                        List.of(
                                "2 interrupted, 3 never started",
                                "Threads: 2 started",
                                "rejection policy: 5\n",
                                "Returned by shutdownNow: 2, 3\n",
                                "still open at the end: 2, 3\n")),
                Arguments.of(SATURATED + " --policy discard-oldest", List.of("Returned by shutdownNow: 3, 5\n")),
                Arguments.of(SATURATED + " --queue handoff", List.of("rejection policy: 3, 4, 5\n")),
                Arguments.of(SATURATED + " --cancel-at 0:3", List.of("still open at the end: 2\n")),
                Arguments.of(
                        "--core 1 --queue linked --tasks 3 --task-time 0 --fail-every 2 --shutdown-at 0",
                        List.of("2 ran to their end, 1 threw", "Threads: 2 started", "Order of starts: 1, 2, 3\n")),
                Arguments.of(
                        "--core 2 --max 8 --queue delay --delay 20 --tasks 6 --task-time 0",
                        List.of("6 ran to their end", "Threads: 2 started")));
    }

    private static Workload workload(String flags) {
        return LabFlags.parse(List.of(flags.split(" ")));
    }

    private static LabResult resultOf(Timeline timeline) {
        Scenario scenario = new Scenario("", "<script>${chart}", "", List.of());
        return new LabResult(new LabRequest(scenario, LabRequest.Pool.JDK), timeline);
    }

    private static String summaryOf(Timeline timeline) {
        return String.join("\n", resultOf(timeline).summary());
    }

    private static Timeline onJdk(String flags) throws Exception {
        return new WorkloadRunner(workload(flags), JdkPool.class).run();
    }

    @ParameterizedTest
    @MethodSource("workloadsWithOneOutcome")
    void theSummarySaysWhatBecameOfEachTask(String flags, List<String> facts) throws Exception {
        assertThat(summaryOf(onJdk(flags))).contains(facts);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("workloadsWithOneOutcome")
    void theReferenceDoesTheSame(String flags, List<String> facts) throws Exception {
        Course course = Course.at(ScratchCourse.CHECKOUT);

        Timeline timeline = new LabJvm(workload(flags), new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .runOnLayers(course, Reference.load(course).solved())
                .orElseThrow();

        assertThat(summaryOf(timeline)).contains(facts);
        assertThat(timeline.problems()).isEmpty();
    }

    @Tag("slow")
    @Test
    void aGapThatOnlyAWorkerReachesIsNamed() throws Exception {
        Course course = Course.at(ScratchCourse.CHECKOUT);

        Timeline timeline = new LabJvm(workload("--core 1"), new PrintWriter(new StringWriter()))
                .runOnLayers(course, Reference.load(course).withOpen(course.select("05")))
                .orElseThrow();

        assertThat(timeline.problems()).anyMatch(problem -> problem.matches("Step 05\\.\\d+ is not written yet.*"));
    }

    @Test
    void thePageIsSelfContainedAndKeepsTextAsText() throws Exception {
        assertThat(resultOf(onJdk(SATURATED)).page())
                .contains(
                        "&lt;script&gt;${chart}",
                        ">worker 2<",
                        ">queue depth<",
                        ">pool size<",
                        "<title>Task 5 refused",
                        "<li>Task 1 on worker 1 from",
                        "TERMINATED from")
                .doesNotContain("<script", "http:", "https:", "NaN");
    }

    @Test
    void theChartIsWellFormedWhereDecimalsHaveCommas() throws Exception {
        Timeline timeline = onJdk(SATURATED);
        Locale usual = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY);
        try {
            String chart = Chart.of(timeline).svg();

            assertThat(chart).doesNotContainPattern("\\d,\\d");
            assertThat(DocumentBuilderFactory.newDefaultInstance()
                            .newDocumentBuilder()
                            .parse(new InputSource(new StringReader(chart)))
                            .getDocumentElement()
                            .getTagName())
                    .isEqualTo("svg");
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, usual);
        }
    }

    @Test
    void everyScenarioIsAValidWorkloadThatTypedFlagsOverride() {
        assertThat(Scenario.all()).isNotEmpty().allSatisfy(scenario -> {
            Workload varied = LabFlags.parse(
                    Scenario.of(scenario.name(), List.of("--task-time", "7")).flags());

            assertThat(varied.taskTime()).isEqualTo(7);
            assertThat(varied.pool()).isEqualTo(LabFlags.parse(scenario.flags()).pool());
        });
    }

    @Test
    void arrivalsFollowTheirPattern() {
        assertThat(workload("--tasks 3 --arrivals steady:50").arrivals()).containsExactly(0, 50, 100);
        assertThat(workload("--tasks 4 --arrivals waves:2:500").arrivals()).containsExactly(0, 20, 500, 520);
        assertThat(workload("--arrivals random:50").arrivals())
                .isSorted()
                .isEqualTo(workload("--arrivals random:50").arrivals());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --core 3 --max 2                | --max 2 is below --core 3
            --queue array                   | --queue takes array:N
            --queue array:0                 | 0 should be from 1
            --policy drop                   | --policy takes abort
            --tasks 5000                    | 5000 should be from 1 to 1000
            --arrivals steady:9000          | the last task's time: 99000
            --arrivals waves:3              | --arrivals takes burst
            --cancel-at 10:13               | 13 should be from 1 to 12
            --resize-at 10:4:2              | 2 should be from 4
            --core-timeout --keep-alive 0   | 0 should be from 1
            """)
    void aBadFlagIsNamed(String flags, String message) {
        assertThatThrownBy(() -> workload(flags)).isInstanceOf(UserError.class).hasMessageContaining(message);
    }
}
