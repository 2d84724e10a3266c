package dev.poolcraft.kata.ui;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.html.Diagrams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A learner's day in a real browser, by keyboard. */
@Tag("slow")
@Timeout(300)
class BrowserTest {
    private static final String FUTURE = "01-executor-interface/src/main/java/dev/poolcraft/executor/TaskFuture.java";
    private static final String CHECK_THEN_CLAIM = """
            Callable<V> task = pendingTask();
            if (task == null || !claimRunner()) {
                return;
            }
            """;
    private static final String CLAIM_THEN_CHECK = """
            if (!claimRunner()) {
                return;
            }
            Callable<V> task = pendingTask();
            """;
    private static final String CALL = """
            try {
                if (task != null) {
                    set(task.call());
                }
            } catch (Throwable failure) {
                setException(failure);
            } finally {
                releaseRunner();
            }""";

    @TempDir
    static Path downloads;

    private static Chromium browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = new Chromium(downloads);
    }

    @AfterEach
    void noScriptFailed() {
        browser.assertNoScriptFailed();
        browser.open("about:blank");
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @Test
    void fromARacySaveThroughThePlayerToAPass() throws Exception {
        ScratchCourse scratch = ScratchCourse.real(folder).solveFirst(3);
        Path saved = downloads.resolve("race-01.4.html");
        try (Served served = new Served(scratch.course())) {
            // It opens at 01.3, the last step begun, and moves on once that is seen to pass.
            browser.open(served.uri());
            browser.awaitText(".verdict", "Step 01.4 is not written yet");
            browser.press("h");
            assertThat(browser.text(".hints")).contains("Hint 2 of 3").doesNotContain("Hint 3 of 3");
            String question = browser.text(".predict");
            browser.all(".predict summary").get(0).sendKeys(Keys.ENTER);
            assertThat(browser.text(".predict")).startsWith(question).hasSizeGreaterThan(question.length());

            scratch.edit(FUTURE, "throw Gap.open(\"01.4\");", CHECK_THEN_CLAIM + CALL);
            browser.awaitText(".verdict", "Broken promise");
            assertThat(browser.all(".verdict pre").get(0).getDomProperty("textContent"))
                    .contains("lambda (call 2)");
            browser.press("w");
            browser.awaitText(".narration", "Step forwards");
            browser.press("]", Keys.ARROW_RIGHT);
            browser.awaitText(".state", "preempted");
            assertThat(browser.text("[data-state=preempted] .coming")).contains("!claimRunner()");
            browser.press(Keys.END);
            browser.awaitText(".narration", "Broken promise");
            assertThat(browser.text(".variables")).contains("phase", "runner");
            browser.press("s");
            browser.await("the saved race", () -> Files.exists(saved));

            scratch.edit(FUTURE, CHECK_THEN_CLAIM, CLAIM_THEN_CHECK);
            browser.awaitText(".changed", "01.4 now passes");
            browser.press("n");
            browser.awaitText(".verdict", "01.4 passes");
            assertThat(browser.all(".compare pre").get(0).getText()).contains("set(task.call());");
            assertThat(browser.all(".compare pre").get(1).getText()).contains("value = task.call();");

            browser.press("b");
            browser.awaitText(".goal", "your own code");
            browser.press("1", "1", "2", "2", "1", Keys.END);
            browser.awaitText(".narration", "Every promise holds");
            browser.press("m");
            browser.awaitText("h1", "4 of 56 steps done");
        }
        browser.open(saved.toUri());
        browser.press(Keys.END);
        browser.awaitText(".narration", "Broken promise");
        browser.press(Keys.HOME);
        browser.awaitText(".narration", "Step forwards");
    }

    @Test
    void aPuzzleIsSolvedByChoosingWhoRuns() throws Exception {
        try (Served served = new Served(ScratchCourse.tiny(folder).course())) {
            browser.open(served.uri() + "puzzles");
            browser.all("a[data-puzzle]").get(0).sendKeys(Keys.ENTER);
            browser.awaitText(".goal", "Two increments add two");
            browser.press(Keys.END);
            browser.awaitText(".narration", "Every promise holds");
            assertThat(browser.text(".solved")).isEmpty();
            browser.press(Keys.HOME, "h");
            browser.awaitText(".goal", "Two threads can read the same count");

            // Each thread starts, and reads; then both write. The keys work although the hint has the focus.
            browser.press("0", "1", "1", "2", "2", Keys.END);
            browser.awaitText(".narration", "Broken promise: Two increments add two");
            browser.awaitText(".solved", "Solved");
            browser.press("z");
            browser.await("a tick", () -> !browser.all("a.PASSED").isEmpty());
        }
    }

    @Test
    void thePageKeepsTextAsTextAndOutlivesRunawayCodeAndTheRunner() throws Exception {
        ScratchCourse scratch = ScratchCourse.tiny(folder).solveFirst(1);
        String markup = "</script><img src=x onerror=alert(1)>";
        String racy =
                "int next = count.get() + 1; System.out.println(\"" + markup + "\"); count.set(next); return next;";
        try (Served served = new Served(scratch.course())) {
            browser.open(served.uri() + "step?id=01.2");
            scratch.edit(COUNTER, "throw Gap.open(\"01.2\");", "while (true) { System.out.println(count); }");
            browser.awaitText(".verdict", "loop");
            scratch.edit(COUNTER, "while (true) { System.out.println(count); }", racy);
            browser.awaitText(".verdict", markup);
            assertThat(browser.all("img")).isEmpty();
            browser.press("w");
            browser.awaitText(".source", markup);
            browser.press(Keys.END);
            browser.awaitText(".note", "prints " + markup);
            assertThat(browser.all("img")).isEmpty();
        }
        browser.awaitText("#gone", "The runner has gone");

        scratch.solveFirst(2);
        try (Served again = new Served(scratch.course())) {
            browser.awaitText(".changed", "01.2 now passes");
            assertThat(browser.text("#gone"))
                    .as("the banner, with the runner back at " + again.uri())
                    .isEmpty();
        }
    }

    @Test
    void diagramsAreDrawnAndTheLabRunsFromItsControls() throws Exception {
        Course checkout = Course.at(ScratchCourse.CHECKOUT);
        Course course = ScratchCourse.real(folder).course();
        assertThat(Diagrams.script(checkout)).isPresent();
        FileUtils.copyDirectoryToDirectory(
                checkout.stateDirectory().resolve("diagrams").toFile(),
                course.stateDirectory().toFile());
        try (Served served = new Served(course)) {
            browser.open(served.uri() + "kata?id=04");
            browser.await("a diagram", () -> !browser.all(".diagram svg").isEmpty());

            browser.open(served.uri() + "lab?scenario=overtaking&pool=JDK");
            browser.awaitText(".result", "4 submitted");
            browser.all("[name=tasks]").get(0).sendKeys(Keys.BACK_SPACE, Keys.DELETE, "3", Keys.ENTER);
            browser.awaitText(".result", "3 submitted");
            assertThat(browser.text(".result")).contains("--tasks 3", "--queue array:2", "--jdk");
            browser.all(".result summary").get(0).sendKeys(Keys.ENTER);
            browser.awaitText(".result details", "Task 1 on worker 1 from");
        }
    }
}
