package dev.poolcraft.kata.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.ShelfCourseFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoTest extends ShelfCourseFixture {
    private static final String OPEN_ADD = "throw Gap.open(\"01.1\");";
    private static final String MANIFEST = ".kata/backups/1/backup.json";

    @Test
    void repeatedUndoWalksBackThroughTheCommands() throws IOException {
        String written = edit(SHELF, OPEN_LIST, "return \"mine\";");
        work().solve(steps("all"));
        String solved = read(SHELF);
        work().reset(steps("1.2"));

        undo().latest();
        assertThat(read(SHELF)).isEqualTo(solved);
        undo().latest();
        assertThat(read(SHELF)).isEqualTo(written);
        assertThat(undo().latest()).isEmpty();
    }

    @Test
    void workDoneSinceInTheSameFileStays() throws IOException {
        String written = edit(SHELF, OPEN_ADD, "books.add(title); // Mine.");
        work().solve(steps("1.1"));
        edit(SHELF, OPEN_LIST, "return \"later\";");

        undo().steps(steps("1.1"));

        assertThat(read(SHELF)).isEqualTo(written.replace(OPEN_LIST, "return \"later\";"));
    }

    @Test
    void oneStepOfASolvedKataCanBeUndoneAlone() throws IOException {
        String written = edit(SHELF, OPEN_LIST, "return \"mine\";");
        work().solve(steps("01"));

        undo().steps(steps("1.2"));
        assertThat(read(SHELF)).contains("return \"mine\";", "tidy(").doesNotContain("StringJoiner");

        assertThat(undo().latest().orElseThrow().steps()).isEqualTo(steps("1.1"));
        assertThat(read(SHELF)).isEqualTo(written);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void mixedLineEndsAndTrailingSpacesComeBackByteForByte(long seed) throws IOException {
        Random random = new Random(seed);
        String mixed = Pattern.compile("\n")
                .matcher(edit(SHELF, OPEN_LIST, "// Mine.\n        return \"mine\";"))
                .replaceAll(lineEnd -> " ".repeat(random.nextInt(2)) + (random.nextBoolean() ? "\n" : "\r\n"));
        write(SHELF, mixed);
        work().solve(steps("01"));

        undo().steps(steps("1.2"));
        undo().steps(steps("1.1"));

        assertThat(read(SHELF)).isEqualTo(mixed);
    }

    @Test
    void anUndoFollowsAFileThatHasBeenConvertedSince() throws IOException {
        String starter = read(SHELF);
        work().solve(steps("01"));
        write(SHELF, read(SHELF).replace("\n", "\r\n"));

        undo().latest();

        assertThat(read(SHELF)).isEqualTo(starter.replace("\n", "\r\n"));
    }

    @Test
    void undoingAKataTakesEachStepBackToItsOwnBackup() throws IOException {
        String starter = read(SHELF);
        work().solve(steps("1.1"));
        work().solve(steps("2.1"));
        work().solve(steps("1.2"));

        undo().steps(steps("01"));

        assertThat(read(SHELF)).isEqualTo(starter);
        assertThat(read(SHOP)).contains("UNIT_PRICE");
    }

    @Test
    void undoItselfLosesNothing() throws IOException {
        work().solve(steps("1.2"));
        String improved = edit(SHELF, "all.toString()", "all + \"!\"");

        Change undo = undo().latest().orElseThrow();
        assertThat(read(SHELF)).contains(OPEN_LIST);

        undo().wholeFiles(undo.backup());
        assertThat(read(SHELF)).isEqualTo(improved);
    }

    @Test
    void aHelperDeletedSinceComesBackWithTheAnswerThatUsesIt() throws IOException {
        String helper = "    private String mine() { return \"\"; }\n\n";
        edit(SHELF, "    public int size", helper + "    public int size");
        String written = edit(SHELF, OPEN_LIST, "return mine();");
        work().solve(steps("1.2"));
        edit(SHELF, helper, "");

        undo().latest();

        assertThat(read(SHELF)).isEqualTo(written);
    }

    @Test
    void aFileThatSolveRestoredGoesAgain() throws IOException {
        Files.delete(root.resolve(SHOP));
        work().solve(steps("2.1"));

        undo().latest();

        assertThat(root.resolve(SHOP)).doesNotExist();
    }

    @Test
    void aBrokenFileIsLeftAloneUntilWholeFilesAreAskedFor() throws IOException {
        String starter = read(SHOP);
        work().solve(steps("2.1"));
        String broken = edit(SHOP, "books *", "books * *");

        assertThatThrownBy(() -> undo().latest()).hasMessageContainingAll("Shop.java:5", "./kata undo --backup 1");
        assertThat(read(SHOP)).isEqualTo(broken);

        undo().wholeFiles(1);
        assertThat(read(SHOP)).isEqualTo(starter);
    }

    @Test
    void undoingAWholeFileResetBringsBackEveryAnswerThatWentWithTheFile() throws IOException {
        edit(SHELF, OPEN_ADD, "books.add(title);");
        String written = edit(SHELF, OPEN_LIST, "return \"mine\";");
        assertThat(work().resetWholeFiles(steps("1.1")).orElseThrow().steps()).isEqualTo(steps("01"));
        write(SHELF, read(SHELF) + "// Later.");

        undo().latest();

        assertThat(read(SHELF)).isEqualTo(written + "// Later.");
    }

    @Test
    void formatOneStaysReadable() throws IOException {
        String earlier = read(SHOP).replace("throw Gap.open(\"02.1\");", "throw Gap.open(\"02.1\"); // Mine.");
        work().solve(steps("2.1"));
        write(".kata/backups/1/files/" + SHOP, earlier);
        write(MANIFEST, """
                {"format": 1, "command": "solve 02", "time": "2027-01-02T10:00:00Z", "steps": ["02.1"], "undoes": {},
                 "files": [{"path": "%s", "existed": true, "after": "00"}]}""".formatted(SHOP));

        assertThat(undo().backups()).containsExactly("   1  2027-01-02T10:00:00Z  before solve 02");
        undo().latest();
        assertThat(read(SHOP)).isEqualTo(earlier);
    }

    @Test
    void aLaterOrDamagedBackupIsRefusedByUndoAndDoesNotStopSolve() throws IOException {
        work().solve(steps("2.1"));

        edit(MANIFEST, "\"format\": 1", "\"format\": 2");
        assertThatThrownBy(() -> undo().latest()).hasMessageContaining("is in format 2");
        write(MANIFEST, "{");
        assertThatThrownBy(() -> undo().latest()).hasMessageContaining("is damaged");

        assertThat(work().solve(steps("1.1")).orElseThrow().backup()).isEqualTo(2);
    }
}
