package dev.poolcraft.kata.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.UserError;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogueTest extends ShelfCourseFixture {
    private static final String FILE = "solutions/catalogue/01.yaml";

    private String shelfAfter(String edit) throws IOException {
        write(FILE, "- {name: slip, step: 01.2, kind: slip, why: Because., edits: [{" + edit + "}]}");
        return Catalogue.load(course)
                .named("slip")
                .applyTo(Reference.load(course).solved())
                .files()
                .get(0)
                .text();
    }

    @Test
    void findMatchesTokensWhateverTheLayoutAndLeavesNoEmptyLine() throws IOException {
        String shelf = shelfAfter("class: Shelf, find: 'books /* each */ .forEach( all::add ) ;', replace: ''");

        assertThat(shelf).isEqualTo(read(REFERENCE_SHELF).replace("            books.forEach(all::add);\n", ""));
    }

    @Test
    void findTellsClosingBracketsFromShifts() throws IOException {
        edit(
                REFERENCE_SHELF,
                "    public int size",
                "    List<List<String>> rows;\n    int half = 8 >> 1;\n\n    public int size");

        assertThat(shelfAfter("class: Shelf, find: 'List<String>> rows; int half = 8 >> 1', replace: 'Long> rows'"))
                .contains("    List<Long> rows;\n\n");
    }

    @Test
    void membersReplaceTheirNamesakesOrAreAddedAndImportsFollow() throws IOException {
        String shelf = shelfAfter(
                "class: Shelf, imports: [java.util.Set],"
                        + " members: 'public String list() { return SEEN.toString(); } static final Set<String> SEEN = Set.of();'");

        assertThat(shelf)
                .contains("    /** Lists the books. */\n    public String list() { return SEEN.toString(); }\n")
                .contains("import java.util.Locale;\nimport java.util.Set;\n\n")
                .endsWith("    }\n\n    static final Set<String> SEEN = Set.of();\n}\n")
                .doesNotContain("StringJoiner");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class: Shelf, find: isBare(), replace: x       | matches on lines [36, 43, 46]
            class: Shelf, find: isEmpt, replace: x         | matches nowhere
            class: Shelf, find: "(!isBare())", replace: "("| does not parse
            class: Shelve, find: x, replace: y             | no layer has a file Shelve.java
            class: Shelf.Tag, members: int x;              | declares no class Shelf.Tag
            class: Shelf, find: strip, replace: strip      | changes nothing
            class: Shelf, find: strip                      | 'replace' is missing
            class: Shelf                                   | needs 'find' and 'replace', or 'members'
            """)
    void anAuthorsMistakeIsNamed(String edit, String message) {
        assertThatThrownBy(() -> shelfAfter(edit)).isInstanceOf(UserError.class).hasMessageContaining(message);
    }

    @Test
    void namesAreUniqueAndSuggested() throws IOException {
        shelfAfter("class: Shelf, find: strip, replace: trim");
        assertThatThrownBy(() -> Catalogue.load(course).named("slop")).hasMessageContaining("Did you mean slip?");

        write("solutions/catalogue/02.yaml", read(FILE));
        assertThatThrownBy(() -> Catalogue.load(course)).hasMessageContaining("already called slip");
    }
}
