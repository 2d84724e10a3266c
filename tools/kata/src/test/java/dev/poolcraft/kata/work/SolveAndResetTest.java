package dev.poolcraft.kata.work;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SolveAndResetTest extends ShelfCourseFixture {
    private static final String OWN_TIDY = "    // Mine.\n    private String tidy(String text) { return text; }\n\n";

    static Stream<Named<UnaryOperator<String>>> waysToSave() {
        return Stream.of(
                Named.of("as it is", text -> text),
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("byte-order mark", text -> "\uFEFF" + text),
                Named.of("tabs", text -> text.replace("    ", "\t")),
                Named.of("two spaces", text -> text.replace("    ", "  ")),
                Named.of("no final line break", String::strip),
                Named.of("emoji", text -> text.replace("public String list", "/* é 📚 */ public String list")));
    }

    @ParameterizedTest
    @MethodSource("waysToSave")
    void solvingGivesTheReferenceAndResettingTheStarterInTheLearnersOwnStyle(UnaryOperator<String> save)
            throws IOException {
        String starter = save.apply(read(SHELF));
        write(SHELF, starter);

        work().solve(steps("1.2"));
        work().solve(steps("1.1"));
        assertThat(read(SHELF)).isEqualTo(save.apply(read(REFERENCE_SHELF)));

        work().reset(steps("01"));
        assertThat(read(SHELF)).isEqualTo(starter);
    }

    @Test
    void allElseThatTheLearnerWroteStays() throws IOException {
        edit(SHELF, "import java.util.List;", "import java.util.List;\nimport java.util.Map; // For later.");
        edit(
                SHELF,
                "    /** Lists",
                "    private String   mine( ){ return \"?\" ; }\n\n    // TODO ask\n    /** Lists");
        String written = edit(SHELF, OPEN_LIST, "return mine(); // Half done.");

        work().solve(steps("1.1"));
        assertThat(read(SHELF))
                .contains("Map; // For later.", "String   mine( ){", "// TODO ask", "// Half done.", "shout(");

        work().reset(steps("1.1"));
        assertThat(read(SHELF)).isEqualTo(written);

        work().reset(steps("1.2"));
        assertThat(read(SHELF)).isEqualTo(written.replace("return mine(); // Half done.", OPEN_LIST));
    }

    @Test
    void aReferenceHelperGivesWayToTheLearnersOfTheSameName() throws IOException {
        String written = edit(SHELF, "    public int size", OWN_TIDY + "    public int size");

        work().solve(steps("1.1"));
        assertThat(read(SHELF)).contains(OWN_TIDY, "books.add(tidy2(", "private static String tidy2(String title)");
        assertThat(work().solve(steps("1.1"))).as("solving again").isEmpty();

        work().reset(steps("1.1"));
        assertThat(read(SHELF)).isEqualTo(written);
    }

    @Test
    void aReferenceHelperThatTheLearnerHasCommentedOnOutlivesAReset() throws IOException {
        work().solve(steps("1.1"));
        edit(SHELF, "The same in Turkey.", "Look up the dotless i.");

        work().reset(steps("1.1"));

        assertThat(read(SHELF))
                .contains("Look up the dotless i.", "import java.util.Locale;")
                .doesNotContain("tidy");
    }

    @Test
    void aNameThatTheLearnerImportsFromElsewhereIsWrittenOut() throws IOException {
        edit(SHELF, "import java.util.List;", "import java.util.List;\nimport my.own.Locale;");

        work().solve(steps("1.1"));

        assertThat(read(SHELF))
                .contains("(java.util.Locale.ROOT)", "import my.own.Locale;")
                .doesNotContain("import java.util.Locale");
    }

    @Test
    void aRenamedParameterGoesWithTheAnswerButAnAddedOverloadStays() throws IOException {
        edit(SHELF, "public void add(String title)", "public synchronized void add(String name)");
        edit(SHELF, "    /** Lists", "    String list(int most) { return \"\"; }\n\n    /** Lists");

        work().solve(steps("01"));

        assertThat(read(SHELF))
                .contains("public void add(String title)", "String list(int most) { return \"\"; }", "all.toString()");
    }

    @Test
    void deletedMethodsAndWhatTheyNeedAreRestored() throws IOException {
        write(SHELF, "package dev.poolcraft.shelf;\n\npublic final class Shelf {\n}\n");

        work().solve(steps("1.2"));

        assertThat(read(SHELF))
                .contains(
                        "/** Lists the books. */",
                        "all.toString()",
                        "boolean isBare()",
                        "List<String> books",
                        "import java.util.ArrayList;")
                .as("another step's answer")
                .doesNotContain("tidy");
        work().reset(steps("1.1"));
        assertThat(read(SHELF)).contains("record Label(String text)", "public void add(String title)");
    }

    @Test
    void deletedAndEmptiedFilesAreRestored() throws IOException {
        String shop = read(SHOP);
        Path given = root.resolve(SHOP).resolveSibling("Till.java");
        Files.delete(root.resolve(SHOP));
        Files.delete(given);
        write(SHELF, "// I give up.");

        work().reset(steps("2.1"));
        work().solve(steps("01"));

        assertThat(read(SHOP)).isEqualTo(shop);
        assertThat(given).exists();
        assertThat(read(SHELF)).isEqualTo("// I give up.\n" + read(REFERENCE_SHELF));
    }

    @Test
    void aFileThatDoesNotParseIsRefusedWithItsLineAndNothingChanges() throws IOException {
        String shelf = read(SHELF);
        String starter = read(SHOP);
        String broken = edit(SHOP, "throw Gap", "return ) Gap");

        assertThatThrownBy(() -> work().solve(steps("all")))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("Shop.java:7 does not parse", "./kata reset 02.1 --whole-files");
        assertThat(read(SHELF)).isEqualTo(shelf);
        assertThat(read(SHOP)).isEqualTo(broken);

        work().resetWholeFiles(steps("2.1"));
        assertThat(read(SHOP)).isEqualTo(starter);
        assertThat(read(".kata/backups/1/files/" + SHOP)).isEqualTo(broken);
    }

    @Test
    void aRenamedClassIsRefused() throws IOException {
        edit(SHOP, "class Shop", "class Store");

        assertThatThrownBy(() -> work().solve(steps("2.1"))).hasMessageContaining("no longer declares Shop");
    }

    @Test
    void aCommentInAnotherEncodingKeepsItsBytes() throws IOException {
        for (String charset : List.of("windows-1252", "GBK")) {
            byte[] comment = (charset.equals("GBK") ? "// 线程数" : "// Größe").getBytes(charset);
            String starter = read(SHOP);
            String saved = new String(comment, ISO_8859_1) + "\n" + starter;
            Files.writeString(root.resolve(SHOP), saved, ISO_8859_1);

            assertThat(work().diff(steps("2.1"))).noneMatch(line -> line.matches("[-+]//.*"));
            work().solve(steps("2.1"));
            assertThat(root.resolve(SHOP)).binaryContent().startsWith(comment);
            Files.writeString(root.resolve(SHOP), "// \uD83D\uDC00", StandardOpenOption.APPEND);
            undo().latest();

            assertThat(root.resolve(SHOP))
                    .content(ISO_8859_1)
                    .isEqualTo(saved + new String("// \uD83D\uDC00".getBytes(UTF_8), ISO_8859_1));
            write(SHOP, starter);
        }
    }

    @Test
    void withoutABackupNothingChanges() throws IOException {
        String starter = read(SHOP);
        write(".kata/backups", "a file where the folder should be");

        assertThatThrownBy(() -> work().solve(steps("2.1"))).hasMessageContaining("no backup could be made");
        assertThat(read(SHOP)).isEqualTo(starter);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAndPermissionsSurvive() throws IOException {
        Path real = Files.move(root.resolve(SHOP), scratch.resolve("Shop.java"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-rw----"));
        Files.createSymbolicLink(root.resolve(SHOP), real);

        work().solve(steps("2.1"));

        assertThat(root.resolve(SHOP)).isSymbolicLink().content().contains("UNIT_PRICE");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void diffShowsOnlyThatStepAndWritesNothing() throws IOException {
        String written = edit(SHELF, OPEN_LIST, "return \"mine\";");

        assertThat(work().diff(steps("1.2")))
                .contains("-        return \"mine\";", "+        return all.toString();")
                .noneMatch(line -> line.contains("tidy"));
        assertThat(read(SHELF)).isEqualTo(written);
        assertThat(course.stateDirectory()).doesNotExist();
    }
}
