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
    private static final String LESSON = "01-shelf/README.md";

    @BeforeEach
    void writeSoundLessons() throws IOException {
        for (Kata kata : course.katas()) {
            StringBuilder text = new StringBuilder();
            for (Step step : kata.steps()) {
                text.append("## " + step + "\n\n<details><summary>Answer</summary>\n\nNot a hint.\n\n</details>\n\n");
                for (int level = 1; level <= 3; level++) {
                    text.append("<details><summary>Hint %d</summary>\n\nHint %d for %s.\n\n</details>\n\n"
                            .formatted(level, level, step.id()));
                }
            }
            write(kata.name() + "/README.md", text.toString());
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
        write(LESSON, "\uFEFF" + edit(LESSON, "Hint 3 for 01.1.", outline).replace("\n", "\r\n"));

        assertThat(Lesson.of(course.kata("1")).hints(course.step("1.1")))
                .containsExactly("Hint 1 for 01.1.", "Hint 2 for 01.1.", outline);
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
            01-shelf/README.md | Hint 3<         | Tip<            | step 01.1 needs 3 hints and has 2
            01-shelf/README.md | Not a hint.     | see ./kata why  | README.md:5: an edition drops a line
            """)
    void eachKindOfSlipIsFound(String file, String right, String wrong, String problem) throws IOException {
        edit(file, right, wrong);

        assertThat(LessonChecks.problems(course)).singleElement().asString().contains(problem);
    }
}
