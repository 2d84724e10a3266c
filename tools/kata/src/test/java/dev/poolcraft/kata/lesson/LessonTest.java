package dev.poolcraft.kata.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LessonTest extends ShelfCourseFixture {
    private static final String HINTS = "01-shelf/HINTS.md";
    private static final String SECTION = """
            **Assumes.** Nothing before ID.

            ### An idea

            **Example: a box.** It is empty.

            ```java
            class Box {

                List<String> things; // ID
            }
            ```

            **Predict.** What does ID do?

            [Check your prediction](HINTS.md#question-1) before you go on.

            **Your turn.** Write it.

            - Carefully.

            **Take away.** The point of ID.
            """;

    @BeforeEach
    void writeSoundLessons() throws IOException {
        for (Kata kata : course.katas()) {
            StringBuilder lesson = new StringBuilder("# Title\n\nWelcome.\n\n## Invariants\n\nNone.\n\n");
            StringBuilder hints = new StringBuilder("### Question 1\n\nBecause.\n\n");
            for (Step step : kata.steps()) {
                lesson.append("## " + step + "\n\n" + SECTION.replace("ID", step.id()) + "\n");
                hints.append("### %s answer\n\nAnswer for %s.\n\n".formatted(step.id(), step.id()));
                for (int level = 1; level <= 3; level++) {
                    hints.append("### %s hint %d\n\nHint %d for %s.\n\n".formatted(step.id(), level, level, step.id()));
                }
            }
            write(kata.name() + "/README.md", lesson + "## Questions\n\n1. Why?\n\n## In the JDK\n\nThe same.\n");
            write(kata.name() + "/HINTS.md", hints.toString());
        }
        write("01-shelf/src/test/java/Step01_01_AddTest.java", "");
        write("docs/guide.md", """
                # The `kata` guide

                [Up](#the-kata-guide), [step](../01-shelf/README.md#012-list-the-books), [kata](../02-shop#021-price),
                [web](https://example.com/none) and `[code](none.md)`. Step 01.2 follows Step01_01_AddTest, in 10:04.5 or 0.5 s.
                """);
    }

    @Test
    void hintsAreReadWholeHoweverTheFileIsSaved() throws IOException {
        String outline = "Outline:\n\n```java\n## not a heading\n</details>\n```";
        write(HINTS, "\uFEFF" + edit(HINTS, "Hint 3 for 01.1.", outline).replace("\n", "\r\n"));

        assertThat(Lesson.of(course.kata("1")).hints(course.step("1.1")))
                .containsExactly("Hint 1 for 01.1.", "Hint 2 for 01.1.", outline);
    }

    @Test
    void aSectionComesInPartsWithoutLabelsOrLinksToTheHints() {
        Section section = Lesson.of(course.kata("1")).section(course.step("1.1"));

        String code = "class Box {\n\n    List<String> things; // 01.1\n}\n";
        assertThat(section.assumes()).isEqualTo("Nothing before 01.1.");
        assertThat(section.body())
                .isEqualTo("### An idea\n\n**Example: a box.** It is empty.\n\n```java\n" + code + "```");
        assertThat(section.predict()).isEqualTo(new Question("What does 01.1 do?", "Answer for 01.1."));
        assertThat(section.task()).isEqualTo("Write it.\n\n- Carefully.");
        assertThat(section.takeAway()).isEqualTo("The point of 01.1.");
    }

    @Test
    void whatSurroundsTheStepsIsReadToo() {
        Lesson lesson = Lesson.of(course.kata("1"));

        assertThat(lesson.introduction()).isEqualTo("Welcome.\n\n## Invariants\n\nNone.");
        assertThat(lesson.questions()).containsExactly(new Question("Why?", "Because."));
        assertThat(lesson.closing()).isEqualTo("## In the JDK\n\nThe same.");
    }

    @Test
    void aDeadLinkLeavesItsTextEvenInATable() throws IOException {
        String table = "| a | b |\r\n|---|---|\r\n| [up](guide.md) | `x \\| y` and %s too |\r\n";
        write("docs/table.md", table.formatted("[the *rest*](gone.md)"));

        Links.removeDead(course.root().resolve("docs/table.md"));

        assertThat(course.root().resolve("docs/table.md")).content().isEqualTo(table.formatted("the *rest*"));
    }

    @Test
    void soundLessonsHaveNoProblems() {
        assertThat(LessonChecks.problems(course)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            docs/guide.md      | 01-shelf/README | 01-shelf/LESSON | docs/guide.md:3: the link to ../01-shelf/LESSON.md#012-list-the-books leads to no file
            docs/guide.md      | 021-price       | 021-prize       | leads to no heading. Did you mean 021-price?
            docs/guide.md      | Step 01.2       | Step 01.3       | docs/guide.md:4: there is no step 01.3
            docs/guide.md      | _AddTest        | _SumTest        | there is no test class Step01_01_SumTest
            01-shelf/README.md | Add a book      | Add             | has no section '## 01.1 Add a book'
            01-shelf/README.md | **Predict.** What does 01.1 | What | step 01.1 needs a paragraph that starts with **Predict.**
            01-shelf/README.md | **Take away.** The point of 01.2 | So | step 01.2 needs a paragraph that starts with **Take away.**
            01-shelf/README.md | 1. Why?         | 1. Why?\\n2. How? | has no text under a heading '### Question 2'
            01-shelf/README.md | **Assumes.** Nothing before 01.2 | Hello | step 01.2 needs a paragraph that starts with **Assumes.**
            01-shelf/README.md | things; // 01.1 | things = 1;     | README.md:20: "Example: a box" does not compile: incompatible types
            01-shelf/HINTS.md  | 01.1 hint 3     | Tip             | has no text under a heading '### 01.1 hint 3'
            01-shelf/HINTS.md  | Because.        | See `./kata why no-such`. | HINTS.md:3: there is no catalogue entry no-such
            01-shelf/HINTS.md  | Because.        | see ./kata why  | HINTS.md:3: an edition drops a line
            """)
    void eachKindOfSlipIsFound(String file, String right, String wrong, String problem) throws IOException {
        edit(file, right, wrong.translateEscapes());

        assertThat(LessonChecks.problems(course)).singleElement().asString().contains(problem);
    }
}
