package dev.poolcraft.kata.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class StartersTest extends ShelfCourseFixture {

    @Test
    void aStarterLacksItsGapsBodiesAndWhatOnlyTheyUse() throws IOException {
        assertThat(read(SHELF)).isEqualTo("""
                package dev.poolcraft.shelf;

                import dev.poolcraft.testkit.Gap;
                import java.util.ArrayList;
                import java.util.Collection;
                import java.util.List;

                /** Holds books, as a {@link Collection} would. */
                public final class Shelf {
                    private final List<String> books = new ArrayList<>();

                    /** Adds one book. */
                    public void add(String title) {
                        throw Gap.open("01.1");
                    }

                    public void add(List<String> titles) {
                        titles.forEach(this::add);
                    }

                    /** Lists the books. */
                    public String list() {
                        throw Gap.open("01.2");
                    }

                    public int size() {
                        return isBare() ? 0 : books.size();
                    }

                    private boolean isBare() {
                        return books.isEmpty();
                    }

                    record Label(String text) {
                        Label {
                            throw Gap.open("01.1");
                        }
                    }
                }
                """);
    }

    @Test
    void aStairHasOnlyItsFirstStepsSolved() {
        String shelf = Reference.load(course).firstSolved(1).files().get(0).text();

        assertThat(shelf)
                .contains("tidy(", "import java.util.Locale;", OPEN_LIST)
                .doesNotContain("StringJoiner");
    }

    @Test
    void aHelperThatOnlyTwoStepsShareIsRefused() throws IOException {
        edit(REFERENCE_SHELF, "all.toString()", "shout(all.toString())");

        assertThatThrownBy(() -> Reference.load(course).starters())
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("Shelf.java:25", "shout(String)", "01.1 and 01.2");
    }

    @Test
    void aCallToAnotherClassesMethodOfTheSameNameDoesNotGiveAHelperAway() throws IOException {
        write(REFERENCE_SHELF, read(REFERENCE_SHELF).replace("tidy(", "contains("));
        edit(REFERENCE_SHELF, "books.isEmpty()", "books.contains(\"\")");

        assertThat(Reference.load(course).starters().files().get(0).text()).doesNotContain("title.strip()");
    }

    @Test
    void aGapThatNamesNoSingleMethodListsTheCandidates() throws IOException {
        edit("01-shelf/steps.yaml", "add(String)", "add");

        assertThatThrownBy(() -> Reference.load(Course.at(root)).starters())
                .hasMessageContaining("Name one of: Shelf#add(String), Shelf#add(List)");
    }

    @Test
    void driftIsAnyDifferenceButLineEndings() throws IOException {
        write(SHELF, read(SHELF).replace("\n", "\r\n"));
        assertThat(Reference.load(course).drift()).isEmpty();

        edit(SHELF, "one book", "a book");
        Files.move(root.resolve(SHOP), root.resolve(SHOP.replace("Shop.", "Store.")));
        assertThat(Reference.load(course).drift())
                .containsExactly(
                        SHELF + " differs from the generated starter",
                        SHOP + " is missing",
                        SHOP.replace("Shop.", "Store.") + " is not in solutions");

        generateStarters();
        assertThat(Reference.load(course).drift()).isEmpty();
    }

    @Test
    void gapsAreFoundInTheLearnersFile() throws IOException {
        edit(SHELF, "throw Gap.open(\"01.1\");", "// throw Gap.open(\"01.1\");\n books.add(title);");

        assertThat(new GapFinder(course).gapsOf(course.step("1.1")))
                .extracting(GapLocation::file, GapLocation::line, GapLocation::open)
                .containsExactly(tuple(root.resolve(SHELF), 13, false), tuple(root.resolve(SHELF), 36, true));
    }

    @Test
    void aRenamedMethodOrDeletedFileIsNamedWithTheWayBack() throws IOException {
        edit(SHELF, "list()", "show()");
        Files.delete(root.resolve(SHOP));

        assertThatThrownBy(() -> new GapFinder(course).gapsOf(course.step("1.2")))
                .hasMessageContainingAll("Shelf#list", "./kata reset 01.2");
        assertThatThrownBy(() -> new GapFinder(course).gapsOf(course.step("2.1")))
                .hasMessageContainingAll("Shop.java", "./kata reset 02.1");
    }
}
