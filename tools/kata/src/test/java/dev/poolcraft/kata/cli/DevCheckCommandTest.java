package dev.poolcraft.kata.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(180)
class DevCheckCommandTest {
    private static final String CATALOGUE = "solutions/catalogue/01.yaml";
    private static final String SUM_TEST = "01-counter/src/test/java/dev/poolcraft/executor/Step01_01_SumTest.java";
    private static final String NEXT_TEST = "02-tickets/src/test/java/dev/poolcraft/ctl/Step02_01_NextTest.java";

    @TempDir
    Path folder;

    @Test
    void aSoundCoursePassesEveryRound() throws IOException {
        Result result = ScratchCourse.tiny(folder).kata("dev", "check", "--rounds", "2");
        assertThat(result.out()).contains("Round 2: Runs as expected: staircase 7/7, slips 1/1, races 1/1, rights 2/2");
        assertThat(result.exitCode()).isZero();
    }

    @Test
    void eachFlawInTheStaircaseOrTheFilesIsNamed() throws IOException {
        Result result = ScratchCourse.tiny(folder)
                .edit(ScratchCourse.COUNTER, "public int get", "public  int get")
                .edit("02-tickets/README.md", "## 02.1", "## 02.7")
                .edit(SUM_TEST, "sum(2, 3)", "sum(2, 2) + new Counter().increment()")
                .edit(NEXT_TEST, "new Tickets().next()", "\"ticket \" + 1")
                .kata("dev", "check");
        assertThat(result.out())
                .contains(
                        "Counter.java differs from the generated starter",
                        "02-tickets/README.md",
                        "Not true: the reference passes 01.1",
                        "Not true: the open step fails 02.1");
        assertThat(result.exitCode()).isEqualTo(1);
    }

    @Test
    void eachFlawInTheCatalogueIsNamed() throws IOException {
        Result result = ScratchCourse.tiny(folder)
                .edit(CATALOGUE, "first - second", "first - third")
                .edit(CATALOGUE, "int next = count.get() + 1; count.set(next);", "int next = count.addAndGet(1);")
                .edit(
                        CATALOGUE,
                        "\"addAndGet(1)\"",
                        "\"addAndGet(java.util.concurrent.Executors.defaultThreadFactory() == null ? 0 : 1)\"")
                .kata("dev", "check", "--only", "slips,races,rights");
        assertThat(result.out())
                .contains(
                        "Not true: the slip difference fails 01.1",
                        "does not compile",
                        "Not true: the race get-then-set fails 01.2",
                        "Not true: the right answer add-one passes 01 Layering",
                        "slips 0/1, races 0/1, rights 1/2");
        assertThat(result.exitCode()).isEqualTo(1);
    }

    @Test
    void propertiesReachTheTests() throws IOException {
        ScratchCourse scratch = ScratchCourse.tiny(folder);
        assertThat(scratch.kata("dev", "check", "--only", "races", "--race-tests", "-Drace.preemptions=0")
                        .out())
                .contains("races 0/1");
    }
}
