package dev.poolcraft.kata.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EditionTest extends ShelfCourseFixture {
    private static final String ANSWER = "StringJoiner";

    private Path edition;

    @BeforeEach
    void furnishTheCheckout() throws Exception {
        edition = scratch.resolve("students");
        write("pom.xml", """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <modules><module>01-shelf</module><module>solutions</module></modules>
                  <profiles><profile><id>kata</id></profile><profile><id>reference</id></profile></profiles>
                </project>""");
        write(
                "01-shelf/README.md",
                "See [the `finished`\ncode](../" + REFERENCE_SHELF + ") and [the steps](steps.yaml).");
        write("solutions/catalogue/01.yaml", """
                - {name: no-comma, step: 01.2, kind: slip, why: Run together., edits: [{class: Shelf, find: '", "', replace: '""'}]}
                - name: always-lists
                  step: 01.2
                  kind: slip
                  why: Two steps.
                  edits:
                    - {class: Shelf, find: "if (!isBare()) {", replace: "if (isBare()) { return null; } /* Wrong. */ if (true) {"}
                    - {class: Shelf, find: "requireNonNull(title)", replace: title}
                - {name: trims, step: 01.1, kind: right, why: The same., edits: [{class: Shelf, find: strip, replace: trim}]}
                """);
    }

    /** From here on, the fixture's files are the edition's. */
    private void export(String open, Answer bug) throws Exception {
        new Export(course, open.isEmpty() ? List.of() : steps(open), bug, false).writeTo(edition);
        root = edition;
        course = Course.at(edition);
    }

    @Test
    void nothingThatHoldsAnAnswerIsCopied() throws Exception {
        String starter = read(SHELF);
        work().solve(steps("all"));
        work().reset(steps("1.1"));
        for (String place : List.of(
                ".git/objects/1",
                "01-shelf/target/Shelf.class",
                "tools/kata/src/test/Fixture.java",
                "docs/teaching.md",
                "01-shelf/notes.txt")) {
            write(place, ANSWER);
        }

        export("all", null);

        assertThat(TextFiles.under(edition, ""))
                .allSatisfy(file -> assertThat(file).content().doesNotContain(ANSWER));
        assertThat(edition.toFile().list())
                .containsExactlyInAnyOrder(
                        "01-shelf", "02-shop", "pom.xml", "README.md", ".handout.zip", ".github", "edition.yaml");
        assertThat(read(SHELF)).isEqualTo(starter);
        assertThat(read("pom.xml"))
                .contains("01-shelf", "<id>kata</id>")
                .doesNotContain("solutions", "reference", "xmlns=\"\"");
        assertThat(read("01-shelf/README.md")).isEqualTo("See the `finished`\ncode and [the steps](steps.yaml).");
    }

    @Test
    void aLessonDoesNotSendItsReaderToACommandThatTheEditionLacks() throws Exception {
        String citation = "See it fail: `./kata why no-comma`.\r\n";
        write("01-shelf/README.md", "One.\r\n" + citation + "\r\nTwo.\r\n\r\n" + citation + "\r\nSee `./kata lab`.");

        export("all", null);

        assertThat(read("01-shelf/README.md")).isEqualTo("One.\r\n\r\nTwo.\r\n\r\nSee `./kata lab`.");
    }

    @Test
    void resetWorksWithoutTheReferenceAndSolveSaysThatItIsAbsent() throws Exception {
        export("1.2", null);
        String handedOut = read(SHELF);
        assertThat(handedOut).contains(OPEN_LIST, "tidy(");
        assertThat(read("README.md")).contains("01.2 List the books");

        edit(SHELF, OPEN_LIST, "return \"\";");
        edit(SHELF, "tidy(requireNonNull(title))", "title");
        work().reset(steps("01"));

        assertThat(read(SHELF)).isEqualTo(handedOut);
        assertThatThrownBy(() -> work().solve(steps("1.2"))).hasMessageContaining("absent from this edition");
        assertThatThrownBy(() -> work().diff(steps("1.2"))).hasMessageContaining("absent from this edition");
    }

    @Test
    void aBugIsPlantedInFinishedCodeAndNotNamed() throws Exception {
        String finished = read(REFERENCE_SHELF);

        export("", Catalogue.load(course).named("no-comma"));

        assertThat(read(SHELF)).isEqualTo(finished.replace("\", \"", "\"\"").replace(" // The same in Turkey.", ""));
        assertThat(read("README.md")).contains("has a bug").doesNotContain("no-comma", "01.2");
    }

    @Test
    void neitherLayoutNorACommentGivesTheBugAway() throws Exception {
        export("", Catalogue.load(course).named("always-lists"));

        assertThat(read(SHELF))
                .contains("        if (isBare()) {\n            return null;\n        }\n        if (true) {\n")
                .contains("/** Lists the books. */")
                .doesNotContain("Wrong", "Turkey");
    }

    @Test
    void anExamKeepsOnlyTheHintsOfItsOpenSteps() throws Exception {
        write("01-shelf/HINTS.md", """
                # Hints

                ### 01.1 hint 1

                Strip it, for $1.

                ### 01.2 answer

                The usual mistake is no comma.

                ## Outlines

                ### 01.2 hint 3

                Put a comma

                #### between them

                ```sh
                # with a comma
                ```

                ### Question 1

                A comma.
                """.replace("\n", "\r\n"));

        export("1.1", Catalogue.load(course).named("no-comma"));

        assertThat(read("01-shelf/HINTS.md"))
                .contains("Strip it, for $1.", "## Outlines", "### 01.2 hint 3\n\nRead the Javadoc", "### Question 1")
                .doesNotContain("comma");
        assertThat(read("edition.yaml")).doesNotContain("01.2");
        assertThat(course.assignedSteps()).isEqualTo(course.steps());
    }

    @Test
    void aDescriptionThatAssignsNoStepIsNamed() throws Exception {
        export("1.2", null);
        edit("edition.yaml", "01.2", "");

        assertThatThrownBy(() -> Course.at(edition)).hasMessageContaining("edition.yaml names no step");
    }

    @Test
    void aWrongCallWritesNothing() throws Exception {
        Catalogue catalogue = Catalogue.load(course);

        assertThatThrownBy(() -> export("", catalogue.named("trims"))).hasMessageContaining("is a right answer");
        assertThatThrownBy(() -> export("01", catalogue.named("no-comma"))).hasMessageContaining("leaves unwritten");
        assertThatThrownBy(() -> export("1.1", catalogue.named("always-lists")))
                .hasMessageContaining("also changes step 01.1");
        assertThat(edition).doesNotExist();

        edition = root;
        assertThatThrownBy(() -> export("all", null)).hasMessageContaining("Name a new or empty folder");
    }
}
