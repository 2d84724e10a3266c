package dev.poolcraft.kata.slides;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.lesson.Block;
import dev.poolcraft.kata.lesson.Lesson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class DeckTest {
    private final Course course = Course.at(ScratchCourse.CHECKOUT);
    private final List<Plan> plans = Plan.of(course);

    private static List<Step> stepsOf(Plan plan) {
        return plan.sessions().stream()
                .flatMap(session -> session.steps().stream())
                .toList();
    }

    @Test
    void eachPlanTeachesTheStepsThatItsEditionOpens() {
        assertThat(plans)
                .extracting(Plan::name)
                .containsExactly("two-hour-onboarding", "one-day-workshop", "two-week-bootcamp-unit");
        for (Plan plan : plans) {
            String open = StringUtils.substringBetween(plan.introduction(), "--open ", " ");
            assertThat(stepsOf(plan))
                    .filteredOn(course.steps()::contains)
                    .containsExactlyElementsOf(course.select(open == null ? "all" : open));
        }
    }

    @Test
    void theTwoHourPlanTakesTwoHoursSkipsTheFirstKatasAndEndsWithAnIncident() {
        Plan onboarding = plans.get(0);

        assertThat(onboarding.sessions().stream()
                        .mapToInt(session -> Integer.parseInt(session.when().replace(" minutes", "")))
                        .sum())
                .isEqualTo(120);
        assertThat(stepsOf(onboarding))
                .doesNotContainAnyElementsOf(course.select("01,02"))
                .last()
                .isIn(course.select("incidents"));
    }

    @Test
    void aDayThatIsOnlyARangeOfStepsIsNamedAfterItsKata() {
        assertThat(plans.get(2).sessions().get(0).topic())
                .isEqualTo(course.kata("01").title() + ": 01.1 to 01.5");
    }

    @Test
    void everyParagraphOfTheTeachingIsOnASlideOrInItsNotes() {
        for (Kata kata : course.allKatas()) {
            Lesson lesson = Lesson.of(kata);
            for (Step step : kata.steps()) {
                String body = lesson.section(step).body();

                assertThat(LessonSlides.slides("", "", body).toString())
                        .as(step.id())
                        .contains(Block.parse(body).children().stream()
                                .filter(block -> !block.isHeading())
                                .map(Block::markdown)
                                .toList());
            }
        }
    }

    @Test
    void aLongTaskIsSpreadOverSlidesAndNoListLeavesItsParagraph() {
        String passage = "word ".repeat(100).strip();

        assertThat(LessonSlides.pages("Begin.\n\n" + passage + "\n\nThen:\n\n- " + passage + "\n\nEnd."))
                .containsExactly("Begin.\n\n" + passage, "Then:\n\n- " + passage + "\n\nEnd.");
    }

    @Test
    @Tag("slow")
    void theOnboardingsSlidesHaveBackgroundQuizzesAndRaces(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("slides.html");
        try (Engine engine = Engine.open(course, new Settings(folder, 1, Map.of(), true))) {
            new Deck(course, plans.get(0), new Guards(course, engine)).write(file, Optional.empty());
        }

        String page = Files.readString(file);
        assertThat(page).contains("Background: 02.3", "<h1>Predict</h1>", "Speaker notes", "08.1 Tasks that wait");
        assertThat(page).as("a title that its label repeats").doesNotContainPattern(" ([^<>]+)</p>\\s*<h1>\\1</h1>");
        assertThat(StringUtils.countMatches(page, "<h1>What goes wrong here?</h1>"))
                .isGreaterThanOrEqualTo(3);
    }
}
