package dev.poolcraft.kata.cli;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.poolcraft.kata.Git;
import dev.poolcraft.kata.cli.ScratchCourse.Result;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LearnerCommandsTest {
    private static final String REFERENCE_COUNTER = "solutions/src/main/java/dev/poolcraft/executor/Counter.java";

    private ScratchCourse scratch;

    @BeforeEach
    void copyCourse(@TempDir Path folder) throws IOException {
        scratch = ScratchCourse.tiny(folder);
    }

    private static List<String> statuses(JsonObject document) {
        return document.getAsJsonArray("checks").asList().stream()
                .map(check -> check.getAsJsonObject().get("id").getAsString() + " "
                        + check.getAsJsonObject().get("status").getAsString())
                .toList();
    }

    private static JsonObject json(Result result) {
        return JsonParser.parseString(result.out()).getAsJsonObject();
    }

    @Test
    void withoutATerminalItReportsTheFirstStepOnce() {
        Result result = scratch.kata();
        assertThat(result.exitCode()).isZero();
        assertThat(result.out()).contains("Set-up is fine", "0/3 steps", "Step 01.1 Sum", "Write  " + COUNTER + ":9");
    }

    @Test
    void aWrongCallExitsWithTwoAndASuggestion() {
        assertThat(scratch.kata("check", "01-countr")).satisfies(result -> {
            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.err()).contains("Did you mean 01-counter?");
        });
        assertThat(scratch.kata("chek")).satisfies(result -> {
            assertThat(result.exitCode()).isEqualTo(2);
            assertThat(result.err()).contains("kata check");
        });
        assertThat(scratch.kata("check", "1.1", "-Dpoolcraft.cpuLimitMillis=soon")
                        .err())
                .contains("not 'soon'");
    }

    @Test
    void beforeAnyTestHasRunTheLearnerIsTakenToBeOnTheLastStepThatTheyBegan() throws IOException {
        Course course = scratch.solveFirst(2).course();

        try (Engine engine = Engine.open(course)) {
            assertThat(new Progress(course, engine)
                            .likelyCurrent(Route.of(course))
                            .id())
                    .isEqualTo("01.2");
        }
    }

    @Test
    void helpGivesExamples() {
        assertThat(scratch.kata("--help").out()).contains("Examples:", "./kata check 4.6");
    }

    @Test
    @Tag("slow")
    void aKataPassesOnlyIfItsLayeringRulesHold() throws IOException {
        scratch.solveFirst(2);
        assertThat(scratch.kata("check", "01").exitCode()).isZero();

        scratch.edit(COUNTER, "return first", "java.util.concurrent.Executors.defaultThreadFactory(); return first");
        Result result = scratch.kata("check", "01", "--json");
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(statuses(json(result))).containsExactly("01.1 PASSED", "01.2 PASSED", "01 FAILED");
    }

    @Test
    @Tag("slow")
    void theReferenceAndItsAnswersAreCheckedWithoutTheLearnersCode() {
        assertThat(scratch.kata("check", "2.1", "--reference").exitCode()).isZero();
        Result slip = scratch.kata("check", "--answer", "difference");
        assertThat(slip.exitCode()).isEqualTo(1);
        assertThat(slip.out()).contains("FAIL  01.1 Sum", "two and three").containsOnlyOnce("01.1 Sum");
    }

    @Test
    @Tag("slow")
    void aRememberedPassEndsWithTheCodeOrTestThatEarnedIt() throws IOException {
        scratch.solveFirst(2);
        JsonObject before = json(scratch.kata("list", "--json"));
        assertThat(statuses(before)).containsExactly("01.1 PASSED", "01.2 PASSED", "01 PASSED", "02.1 OPEN");
        assertThat(before.get("current").getAsString()).isEqualTo("02.1");

        scratch.edit(COUNTER, "first + second", "first * second");
        assertThat(scratch.kata("list").out()).contains("> FAIL  01.1", "done  01.2", "1 of 3 steps done");

        scratch.edit(COUNTER, "first * second", "first + second")
                .edit("01-counter/src/test/java/dev/poolcraft/executor/Step01_02_IncrementTest.java", "To(1)", "To(7)");
        assertThat(scratch.kata("check").out()).startsWith("FAIL  01.2");
    }

    @Test
    @Tag("slow")
    void anEditInSolutionsIsPointedOut() throws IOException, InterruptedException {
        Git.run(scratch.root(), "init");
        Git.run(scratch.root(), "add", ".");
        Git.run(scratch.root(), "commit", "-m", "Start");
        scratch.edit(REFERENCE_COUNTER, "\n", "\r\n");
        assertThat(scratch.kata("check", "1.1").out()).doesNotContain("You have edited");

        scratch.edit(REFERENCE_COUNTER, "first + second", "second + first");
        assertThat(scratch.kata("check", "1.1").out())
                .contains("You have edited " + REFERENCE_COUNTER, "run " + COUNTER);
    }

    @Test
    @Tag("slow")
    void whyShowsTheScheduleAndLeavesTheLearnersFilesAlone() {
        assertThat(scratch.kata("why").out()).contains("get-then-set").doesNotContain("difference");
        Result result = scratch.kata("why", "get-then-set");
        assertThat(result.exitCode()).isZero();
        assertThat(result.out())
                .contains("-        return count.incrementAndGet();", "first", "Two increments add two");
        assertThat(Sources.ofLearner(scratch.course()))
                .isEqualTo(scratch.reference().starters());
    }

    @Test
    @Tag("slow")
    void aDemoRunsOnTheLearnersLayersOnceTheyAreWritten() throws IOException {
        assertThat(scratch.kata("demo", "2").out()).contains("step 01.1 is not written yet");
        scratch.solveFirst(3).edit(COUNTER, "incrementAndGet()", "addAndGet(41)");
        assertThat(scratch.kata("demo", "2")).isEqualTo(new Result(0, "ticket 41" + System.lineSeparator(), ""));
    }

    @Test
    @Tag("slow")
    void thePublicPoolHashesAFolderOnTheLearnersLayers(@TempDir Path folder) throws IOException {
        ScratchCourse real = ScratchCourse.real(folder);
        real.solveFirst(real.course().steps().size());
        Path tree = Files.createDirectories(folder.resolve("tree/branch"));
        for (int i = 0; i < 200; i++) {
            Files.writeString(tree.resolve("leaf" + i), "text " + i);
        }
        Result result = real.kata("demo", "pool", tree.getParent().toString());
        assertThat(result.out()).contains("Hashing 200 files", "Every hash equals");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    @Tag("slow")
    void theDoctorNamesWhatMavenWouldRefuse() throws IOException {
        assertThat(scratch.kata("doctor").out()).contains("3 steps are in place", "they run");
        scratch.edit(COUNTER, "package dev", "\uFEFFpackage dev");
        Result result = scratch.kata("doctor");
        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.out()).contains(COUNTER + " starts with a byte-order mark");
    }
}
