package dev.poolcraft.kata.cli;

import static dev.poolcraft.kata.cli.ScratchCourse.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The hint, solve, reset, undo, export and lab commands, as they are typed. */
@Timeout(180)
class WorkCommandsTest {
    @TempDir
    private Path scratch;

    private ScratchCourse course;

    @BeforeEach
    void checkOut() throws IOException {
        course = ScratchCourse.tiny(scratch);
    }

    @Test
    @Tag("slow")
    void anExamCountsItsBugAsOneStep() throws IOException {
        Files.writeString(course.root().resolve("pom.xml"), "<project/>");
        ScratchCourse exam = new ScratchCourse(scratch.resolve("exam"));
        course.kata("export", exam.root().toString(), "--bug", "difference", "--open", "2.1");
        String[] grade = {
            "grade", exam.root().toString(), "--out", scratch.resolve("grades").toString()
        };

        assertThat(exam.kata().out()).contains("0/2 steps", "Step 01.1");
        assertThat(exam.kata("score").out()).contains("done  01.2", "0 of 2 steps done.");
        assertThat(course.kata(grade).err()).contains("The planted bug is not fixed");

        exam.edit(COUNTER, "first - second", "first + second");
        assertThat(exam.kata("score").out()).contains("1 of 2 steps done.");
        assertThat(course.kata(grade).err()).contains("2 of 3 steps").doesNotContain("planted bug");
    }

    @Test
    void eachCommandNamesTheUndoThatTakesItBack() {
        assertThat(course.kata("solve", "1").out()).contains("Solved 01.", "changed " + COUNTER, "./kata undo 01");
        assertThat(course.kata("diff", "1.2").out()).contains("the same as the reference");
        assertThat(course.kata("reset", "1.2").out()).contains("./kata undo 01.2");
        assertThat(course.kata("diff", "1.2").out()).contains("+        return count.incrementAndGet();");
        assertThat(course.kata("undo").out()).contains("Undid 01.2.", "./kata undo --backup 3");
        assertThat(course.kata("undo", "--list").out()).contains("before undo", "before reset 01.2", "before solve 01");
        assertThat(course.kata("undo", "--backup", "9").exitCode()).isEqualTo(2);
    }

    @Test
    void hintsComeOneLevelAtATime() {
        assertThat(course.kata("hint", "1.2").out())
                .contains("Nudge 1 for 01.2", "--level 2")
                .doesNotContain("Nudge 2");
        assertThat(course.kata("hint", "1.2", "--level", "3").out()).contains("Nudge 3 for 01.2", "./kata diff 01.2");
        assertThat(course.kata("hint", "1.2", "--level", "4").err()).contains("There is no level 4");
    }

    @Test
    @Tag("slow")
    void aHintIsForTheFirstStepThatDoesNotPass() throws IOException {
        assertThat(course.solveFirst(1).kata("hint").out()).contains("Nudge 1 for 01.2");
    }

    @Test
    @Tag("slow")
    void solveSaysWhenAnEarlierStepBreaksButNotWhenItWasFailingAnyway() throws IOException {
        assertThat(course.kata("solve", "1.2").exitCode()).isZero();

        course.edit(COUNTER, "count.incrementAndGet()", "0")
                .edit(COUNTER, "throw Gap.open(\"01.1\");", "return first + second + new Counter().increment();");
        Result result = course.kata("solve", "1.2");

        assertThat(result.out()).contains("Your answer to 01.1 passed before");
        assertThat(result.exitCode()).isEqualTo(1);
    }

    @Test
    @Tag("slow")
    void aWorkshopEditionGoesFromItsOneOpenStepToItsDemo() throws IOException {
        Files.writeString(course.root().resolve("pom.xml"), "<project/>");
        ScratchCourse edition = new ScratchCourse(scratch.resolve("workshop"));

        course.kata("export", edition.root().toString(), "--open", "1.2");

        assertThat(edition.kata("hint").out()).contains("Nudge 1 for 01.2");
        assertThat(edition.kata("lab", "reuse", "--task-time", "0").out())
                .contains("this is the JDK's pool", "12 ran to their end");
        edition.edit(COUNTER, "throw Gap.open(\"01.2\");", "return count.addAndGet(1);");
        assertThat(edition.kata("check", "all").exitCode()).isZero();
        assertThat(edition.kata("demo", "02").exitCode()).isZero();
    }

    @Test
    @Tag("slow")
    void theLabWritesItsPageAndOverwritesNoOtherKindOfFile() {
        Path page = scratch.resolve("pages/run.html");

        Result result =
                course.kata("lab", "reuse", "--jdk", "--task-time", "0", "--core-timeout", "--out", page.toString());

        assertThat(result.out()).contains("12 ran to their end", "--core-timeout --task-time 0 --jdk");
        assertThat(page).content().contains("<svg");
        assertThat(course.kata(
                                "lab",
                                "--jdk",
                                "--out",
                                course.root().resolve(COUNTER).toString())
                        .exitCode())
                .isEqualTo(2);
    }
}
