package dev.poolcraft.kata.engine;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static dev.poolcraft.kata.cli.ScratchCourse.TICKETS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.advice.Advice;
import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.AdviceText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.display.Viewport;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each mistake gets a clear message, and the same engine passes right code straight afterwards. */
@Timeout(120)
class LearnerMistakesTest {
    private static final String SUM = "return first + second;";
    private static final String SUM_LINE = COUNTER + ":9";
    private static final String SUM_TEST = "01-counter/src/test/java/dev/poolcraft/executor/Step01_01_SumTest.java";

    private static ScratchCourse scratch;
    private static Course course;
    private static Engine engine;

    @BeforeAll
    static void openEngine(@TempDir Path folder) throws IOException {
        scratch = ScratchCourse.tiny(folder).solveFirst(3);
        course = scratch.course();
        engine = Engine.open(course);
    }

    @AfterEach
    void rightCodeStillPasses() throws IOException {
        scratch.solveFirst(3);
        assertThat(run("01.1")).isEqualTo(new Verdict(1, null));
    }

    @AfterAll
    static void closeEngine() {
        engine.close();
    }

    private static Verdict run(String step) {
        return engine.run(Sources.ofLearner(course), Check.of(course, course.step(step)));
    }

    private static String adviceOnSum(Kind expected) {
        Failure failure = run("01.1").failure();
        assertThat(failure)
                .isNotNull()
                .extracting(Failure::kind)
                .as("%s", failure)
                .isEqualTo(expected);
        Check check = Check.of(course, course.step("01.1"));
        List<String> advice =
                AdviceText.lines(Advice.of(course, Sources.ofLearner(course), check, failure), Style.PLAIN);
        return String.join("\n", Viewport.USUAL.fit(List.of(), failure, advice, Style.PLAIN));
    }

    private static String adviceWhenSumIs(String body, Kind expected) throws IOException {
        scratch.edit(COUNTER, SUM, body);
        return adviceOnSum(expected);
    }

    @Test
    void aWrongAnswerShowsTheAssertionAndWhatWasPrinted() throws IOException {
        assertThat(adviceWhenSumIs("System.out.println(\"déjà \\033[2J\" + first); return 0;", Kind.TEST_FAILED))
                .contains("addsTwoNumbers", "two and three", SUM_TEST + ":11", "| déjà [2J2", "Check  " + COUNTER);
    }

    @Test
    void aStackTraceInsideAMessageKeepsOnlyTheLearnersFrames() throws IOException {
        String body =
                "var text = new java.io.StringWriter(); new Error().printStackTrace(new java.io.PrintWriter(text));"
                        + " throw new AssertionError(text);";

        assertThat(adviceWhenSumIs(body, Kind.TEST_FAILED))
                .contains("at dev.poolcraft.executor.Counter.sum(Counter.java:9)")
                .doesNotContain("junit", "java.base", "testkit");
    }

    @Test
    void anExceptionShowsTheLearnersLineAndNoFrameworkFrame() throws IOException {
        assertThat(adviceWhenSumIs("return java.util.List.<Integer>of().get(first);", Kind.TEST_FAILED))
                .contains("IndexOutOfBoundsException", SUM_LINE)
                .doesNotContain("junit", "java.base", "testkit");
    }

    @Test
    void endlessRecursionShowsItsLineOnce() throws IOException {
        assertThat(adviceWhenSumIs("return sum(second, first);", Kind.TEST_FAILED))
                .contains("keeps calling itself")
                .containsOnlyOnce(SUM_LINE);
    }

    @Test
    void aCompileErrorShowsItsLine() throws IOException {
        assertThat(adviceWhenSumIs("return first + second", Kind.COMPILE_ERROR))
                .contains("';' expected", SUM_LINE, "    return first + second\n" + " ".repeat(25) + "^");
    }

    @Test
    void codeThatOverwhelmsTheCompilerIsACompileError() throws IOException {
        String nested = "return " + "(".repeat(100_000) + "5" + ")".repeat(100_000) + ";";
        scratch.edit(COUNTER, SUM, nested);
        assertThat(adviceOnSum(Kind.COMPILE_ERROR)).contains("nested very deeply");
    }

    @Test
    void aCompileErrorInALaterKataBlocksOnlyThatKata() throws IOException {
        scratch.edit(TICKETS, "return", "retrun");
        assertThat(run("01.2").passed()).isTrue();
        assertThat(run("02.1").failure().isFoundByTest()).isFalse();
    }

    @Test
    void aRenamedMethodIsNamed() throws IOException {
        scratch.edit(COUNTER, "int sum(", "int total(");
        assertThat(adviceOnSum(Kind.UNKNOWN_NAME)).contains("Counter#sum, which is missing", "./kata reset 01.1");
    }

    @Test
    void aDeletedFileIsNamed() throws IOException {
        Files.delete(scratch.root().resolve(COUNTER));
        assertThat(adviceOnSum(Kind.UNKNOWN_NAME)).contains("Counter.java, which is missing", "./kata reset 01.1");
    }

    @Test
    void aRenamedFileIsNamed() throws IOException {
        Path counter = scratch.root().resolve(COUNTER);
        Path renamed = Files.move(counter, counter.resolveSibling("MyCounter.java"));
        try {
            assertThat(adviceOnSum(Kind.UNKNOWN_NAME)).contains("should be declared in a file named Counter.java");
        } finally {
            Files.delete(renamed);
        }
    }

    @Test
    void crlfAndAByteOrderMarkChangeNothing() throws IOException {
        scratch.edit(COUNTER, "\n", "\r\n").edit(COUNTER, "package dev", "\uFEFFpackage dev");
        assertThat(adviceWhenSumIs("return first / (second - second);", Kind.TEST_FAILED))
                .contains(SUM_LINE);
    }

    @Test
    void aSkippedTestDoesNotPass() throws IOException {
        assertThat(adviceWhenSumIs("throw new org.opentest4j.TestAbortedException(\"later\");", Kind.SKIPPED))
                .contains("was skipped (later)");
    }

    @Test
    void aDisabledTestDoesNotPass() throws IOException {
        String disabled = "@org.junit.jupiter.api.Disabled @Test";
        scratch.edit(SUM_TEST, "@Test", disabled);
        try {
            assertThat(adviceOnSum(Kind.SKIPPED)).contains("does not count as passed");
        } finally {
            scratch.edit(SUM_TEST, disabled, "@Test");
        }
    }

    @Test
    void staticStateDoesNotOutliveARun() throws IOException {
        scratch.edit(COUNTER, SUM, "return first + second + calls++; } static int calls; static {");
        assertThat(run("01.1").passed()).isTrue();
        assertThat(run("01.1").passed()).isTrue();
    }

    @Test
    void aDeadlockShowsEachThreadsLineAndLock() throws IOException {
        String body = """
                var lock = new java.util.concurrent.locks.ReentrantLock();
                lock.lock();
                Thread other = new Thread(() -> lock.lock(), "other");
                other.start();
                try { other.join(); } catch (InterruptedException e) {}
                return 0;""";
        assertThat(adviceWhenSumIs(body, Kind.TEST_FAILED))
                .containsPattern("\"other\" waits for a lock \\(ReentrantLock\\) held by \"test\".*Counter.java:11")
                .containsPattern("\"test\" waits for a thread to end.*Counter.java:13");
    }

    @Test
    void systemExitShowsItsLine() throws IOException {
        assertThat(adviceWhenSumIs("System.exit(0); return 5;", Kind.EXITED)).contains("System.exit", SUM_LINE);
    }

    @Test
    @Tag("slow")
    void haltingTheJvmDoesNotPass() throws IOException {
        assertThat(adviceWhenSumIs("Runtime.getRuntime().halt(0); return 5;", Kind.EXITED))
                .contains("addsTwoNumbers", "status 0");
    }

    @Test
    @Tag("slow")
    void anEndlessLoopShowsItsLine() throws IOException {
        assertThat(adviceWhenSumIs("while (true) {}", Kind.TIME_LIMIT)).contains("endless loop", SUM_LINE);
    }

    @Test
    @Tag("slow")
    void aTestThatOutlastsEveryOtherLimitIsKilled() throws IOException {
        scratch.edit(COUNTER, SUM, "while (true) { java.util.concurrent.locks.LockSupport.parkNanos(1_000_000_000); }");
        Settings impatient = Settings.of(course)
                .forRuns(1)
                .withProperties(Map.of("poolcraft.killAfterMillis", "1000", "poolcraft.timeLimitMillis", "600000"));
        try (Engine other = Engine.open(course, impatient)) {
            assertThat(other.run(Sources.ofLearner(course), Check.of(course, course.step("01.1")))
                            .failure()
                            .message())
                    .isEqualTo("The test was stopped after 1 s.");
        }
    }

    @Test
    @Tag("slow")
    void aFloodOfOutputIsCutShort() throws IOException {
        assertThat(adviceWhenSumIs("while (true) { System.out.println(\"again \".repeat(200)); }", Kind.OUTPUT_FLOOD))
                .contains("printed more than 16 MB", SUM_LINE)
                .hasSizeLessThan(3000);
    }

    @Test
    @Tag("slow")
    void writingPastSystemOutDoesNotPass() throws IOException {
        String body =
                "new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)).print(\"hello\"); return 5;";
        assertThat(adviceWhenSumIs(body, Kind.OUTPUT_FLOOD)).contains("Print to System.out");
    }

    @Test
    @Tag("slow")
    void aFloodOfThreadsIsCutShort() throws IOException {
        String body =
                "for (int i = 0; i < 3000; i++) { new Thread(java.util.concurrent.locks.LockSupport::park).start(); }"
                        + " while (true) { java.util.concurrent.locks.LockSupport.parkNanos(1_000_000); }";
        assertThat(adviceWhenSumIs(body, Kind.THREAD_FLOOD)).contains("more than 1000 threads", SUM_LINE);
    }

    @Test
    @Tag("slow")
    void runningOutOfMemoryDoesNotPassEvenIfItIsCaught() throws IOException {
        String body =
                "try { var all = new java.util.ArrayList<long[]>(); while (true) { all.add(new long[8 << 20]); } }"
                        + " catch (OutOfMemoryError e) { return 5; }";
        assertThat(adviceWhenSumIs(body, Kind.OUT_OF_MEMORY)).contains("addsTwoNumbers", "ran out of memory");
    }
}
