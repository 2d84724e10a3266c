package dev.poolcraft.kata.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Offers;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.source.Catalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TracksTest {
    private static final String COUNTER =
            "01-executor-interface/warm-up/src/main/java/dev/poolcraft/warmup/HitCounter.java";
    private static final String DIRECT =
            "01-executor-interface/src/main/java/dev/poolcraft/executor/DirectExecutor.java";

    private ScratchCourse course;

    @BeforeEach
    void copyCourse(@TempDir Path parent) throws IOException {
        course = ScratchCourse.real(parent);
    }

    @Test
    void theRunnerOffersTheWarmUpAndFollowsTheLastSaveIntoItAndOut() throws IOException {
        savedAt(COUNTER, 1);
        assertThat(course.kata().out()).contains("0/56", "Step 01.1", "./kata track warm-up");
        assertThat(course.kata("track", "warm-up").out())
                .contains("0/7 steps of the warm-up", "Step 00.1", "Two visits make a total of 2")
                .as("finding the starter's mistake is the exercise")
                .doesNotContain("Look  ");

        course.edit(COUNTER, "private int hits", "private volatile int hits");
        savedAt(COUNTER, 2);
        assertThat(course.kata().out()).contains("Step 00.1", "Look   " + COUNTER, "README.md#001-a-lost-update");
        assertThat(course.kata("hint").out()).startsWith("00.1");
        assertThat(course.kata("list", "--json").out()).doesNotContain("00.1");

        savedAt(DIRECT, 3);
        assertThat(course.kata().out()).contains("0/56", "Step 01.1");
    }

    @Test
    void aTrackThatDoesNotCompileHoldsUpNoKata() throws IOException {
        course.solveFirst(1).edit(COUNTER, "return hits;", "return hits");

        assertThat(course.kata("check", "1.1").exitCode()).isZero();
    }

    @Test
    void solveResetAndUndoReplaceAStepsWholeFile() throws IOException {
        Path counter = course.root().resolve(COUNTER);
        String starter = Files.readString(counter);
        course.edit(COUNTER, "private int hits;", "private int hits; // mine");

        course.kata("solve", "0.1");
        assertThat(counter).content().contains("AtomicInteger");
        assertThat(course.kata("list", "warm-up").out()).contains("done  00.1", "> open  00.2", "1 of 7 steps done.");

        course.kata("undo");
        assertThat(counter).content().contains("// mine");

        course.kata("reset", "warm-up");
        assertThat(counter).hasContent(starter);
    }

    @Test
    void theIncidentsAreOfferedOnlyOnceTheKatasAreDone() {
        Course real = course.course();
        Route route = Route.assigned(real);

        assertThat(Offers.at(real, route, Check.of(real, real.step("1.4")))).isEmpty();
        assertThat(Offers.at(real, route, null)).containsExactly(real.track("incidents"));
    }

    @Test
    void anEditionHandsOutTheTracksUnsolvedWhateverElseItFillsIn(@TempDir Path parent) throws IOException {
        Path edition = parent.resolve("edition");

        String slip = Catalogue.load(course.course()).answers().get(0).name();
        assertThat(course.kata("export", edition.toString(), "--bug", slip).err())
                .contains("belongs to a track");
        course.kata("export", edition.toString(), "--open", "4.7");

        assertThat(edition.resolve(COUNTER))
                .hasSameTextualContentAs(course.root().resolve(COUNTER));
        assertThat(new ScratchCourse(edition).kata("list", "incidents").out()).contains("0 of 8 steps done.");
    }

    @Test
    void theLessonsSymptomsAreThoseOfTheBrokenCode() throws IOException {
        Kata incidents = course.course().track("incidents");
        String lesson = Files.readString(incidents.lesson());

        String printed = course.kata("demo", "8.1,8.3,8.6").out();

        for (String symptom : List.of("rendered: 0", "login=none     page says: Hello, user-17", "with 0 unsaved")) {
            assertThat(List.of(printed, lesson))
                    .allSatisfy(text -> assertThat(text).contains(symptom));
        }
        List<String> service =
                Files.readAllLines(incidents.mainSources().resolve("dev/poolcraft/incidents/ReportService.java"));
        int waitingLine = Integer.parseInt(StringUtils.substringBetween(lesson, "(ReportService.java:", ")"));
        assertThat(service.get(waitingLine - 1)).contains("text.get()");
    }

    /** Dates the file after all the others, which were all written within the clock's tick or so. */
    private void savedAt(String file, int minutesFromNow) throws IOException {
        Files.setLastModifiedTime(
                course.root().resolve(file), FileTime.from(Instant.now().plus(Duration.ofMinutes(minutesFromNow))));
    }
}
