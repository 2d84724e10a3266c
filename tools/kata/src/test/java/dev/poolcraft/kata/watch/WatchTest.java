package dev.poolcraft.kata.watch;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.live.SavePoller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class WatchTest {
    private ScratchCourse scratch;

    @BeforeEach
    void copyCourse(@TempDir Path folder) throws IOException {
        scratch = ScratchCourse.tiny(folder);
    }

    @Test
    void itMovesOnWithEachPassAndGoesBackWhenAnEarlierStepBreaks() throws Exception {
        try (WatchSession watch = new WatchSession(scratch.course())) {
            watch.awaitText("Set-up is fine", "0/3 steps", "Step 01.1 Sum", "q quit");
            scratch.solveFirst(1);
            watch.awaitText("01.1 Sum passes", "1/3 steps", "Step 01.2 Increment");
            scratch.solveFirst(2);
            watch.awaitText("./kata demo 01", "Step 02.1");
            scratch.edit(COUNTER, "first + second", "first - second");
            watch.awaitText("Back from 02.1: 01.1 no longer passes", "two and three");
            scratch.solveFirst(3);
            watch.awaitText("3/3 steps", "Every step passes");
        }
    }

    @Test
    @Tag("slow")
    void keysGiveHintsInTurnAndTheList() throws Exception {
        try (WatchSession watch = new WatchSession(scratch.course())) {
            watch.awaitText("Step 01.1 Sum");
            watch.press('h');
            watch.awaitText("Nudge 1 for 01.1");
            scratch.edit(COUNTER, "throw Gap.open(\"01.1\");", "return 0;");
            watch.awaitText("two and three");
            for (String expected : new String[] {"Nudge 2 for 01.1", "Nudge 3 for 01.1", "./kata diff 01.1"}) {
                watch.press('h');
                watch.awaitText(expected);
            }
            watch.press('l');
            watch.awaitText("> FAIL  01.1", "open  02.1");
            watch.press('r');
            watch.awaitText("Step 01.1 Sum");
        }
    }

    @Test
    @Tag("slow")
    void itOutlivesMistakesAndPointsOutASaveInSolutions() throws Exception {
        try (WatchSession watch = new WatchSession(scratch.course())) {
            watch.awaitText("Step 01.1 Sum");
            scratch.edit(
                    "solutions/src/main/java/dev/poolcraft/executor/Counter.java", "first + second", "second + first");
            watch.awaitText("which is the reference. Your tests run " + COUNTER);
            scratch.edit(COUNTER, "throw Gap.open(\"01.1\");", "System.exit(0); return 5;");
            watch.awaitText("called System.exit");
            Files.writeString(scratch.root().resolve(COUNTER), "// café", UTF_16);
            watch.awaitText("is not UTF-8 text");
            scratch.solveFirst(1);
            watch.awaitText("Step 01.2 Increment");
        }
    }

    @Test
    void aSaveIsSeenEvenIfItKeepsTheFilesSizeAndTime() throws IOException {
        SavePoller saves = new SavePoller(scratch.course());
        assertThat(saves.look().or(saves::look)).isPresent();
        assertThat(saves.look()).isEmpty();

        Path counter = scratch.root().resolve(COUNTER);
        FileTime time = Files.getLastModifiedTime(counter);
        scratch.edit(COUNTER, "first", "fiRst");
        Files.setLastModifiedTime(counter, time);
        assertThat(saves.look()).as("the save may still be under way").isEmpty();
        assertThat(saves.look()).isPresent();
    }
}
