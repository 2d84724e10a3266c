package dev.poolcraft.kata.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.slides.Deck;
import dev.poolcraft.kata.slides.Plan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Tag("slow")
@Timeout(300)
class SlidesTest {
    @TempDir
    Path folder;

    @Test
    void aSpeakerGoesFromTheQuizToTheRaceByKeyboard() throws Exception {
        ScratchCourse scratch = ScratchCourse.tiny(folder);
        Files.writeString(
                Files.createDirectories(scratch.root().resolve("docs")).resolve("teaching.md"), """
                ## A short plan

                Bring coffee.

                | Minutes | Step | Lab demo | Discuss |
                |---|---|---|---|
                | 10 | 01.2 Increment | | Why? |
                """);
        Course course = scratch.course();
        Path file = folder.resolve("slides.html");
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1))) {
            new Deck(course, Plan.of(course).get(0), new Guards(course, engine)).write(file, Optional.empty());
        }

        try (Chromium browser = new Chromium(folder)) {
            browser.open(file.toUri());
            assertThat(browser.text(".current")).contains("A short plan").doesNotContain("Bring coffee");
            browser.press("n");
            browser.awaitText(".current", "Bring coffee");

            advanceTo(browser, "Predict");
            assertThat(browser.all(".current details[open]")).isEmpty();
            browser.press(Keys.ARROW_RIGHT);
            assertThat(browser.all(".current details[open]")).hasSize(1);

            advanceTo(browser, "What goes wrong here?");
            assertThat(browser.text(".current .story"))
                    .as("the answer to the slide's question")
                    .isEmpty();
            browser.all(".current .player").get(0).sendKeys(Keys.END);
            browser.awaitText(".current .narration", "Broken promise");
            assertThat(browser.text(".current .story")).contains("preempted");

            // As when a key is held down: Chromium stops following changes of address after 200 of them.
            browser.press(Keys.PAGE_UP, (Keys.ARROW_LEFT.toString() + Keys.ARROW_RIGHT).repeat(130), Keys.HOME);
            assertThat(browser.text(".current h1")).isEqualTo("A short plan");
            browser.assertNoScriptFailed();
        }
    }

    private static void advanceTo(Chromium browser, String title) {
        for (int slide = 0; slide < 20 && !browser.text(".current h1").equals(title); slide++) {
            browser.press(Keys.ARROW_RIGHT);
        }
        assertThat(browser.text(".current h1")).isEqualTo(title);
    }
}
