package dev.poolcraft.kata.course;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.ShelfCourseFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CourseTest extends ShelfCourseFixture {
    private static final String STEPS = "01-shelf/steps.yaml";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.2          | 01.2
            01.02        | 01.2
            1            | 01.1 01.2
            ./01-shelf/  | 01.1 01.2
            ALL          | 01.1 01.2 02.1
            2.1, 1.1     | 01.1 02.1
            1.2-2.1      | 01.2 02.1
            1-2          | 01.1 01.2 02.1
            1.2-02       | 01.2 02.1
            """)
    void stepsAreSelectedAsPeopleTypeThem(String typed, String ids) {
        assertThat(course.select(typed)).extracting(Step::id).containsExactly(ids.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.9      | has steps 01.1 to 01.2
            9        | Katas run from 01 to 02
            01-shlef | Did you mean 01-shelf?
            shop     | Did you mean 02-shop?
            2.1-1.1  | Did you mean 01.1-02.1?
            1.1,     | There is no step or kata ''
            """)
    void aNearMissGetsASuggestion(String typed, String message) {
        assertThatThrownBy(() -> course.select(typed))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }

    @Test
    void stepsMayBeSavedWithCrlfAndAByteOrderMark() throws IOException {
        write(STEPS, "\uFEFF" + read(STEPS).replaceAll("\\R", "\r\n"));

        assertThat(Course.at(root)).isEqualTo(course);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01.2       | 01.3       | item 2: steps are numbered in order, so 01.3 should be 01.2
            gaps:      | gap:       | item 1: unknown key 'gap'
            Shelf#list | Shelf.list | should look like Class#method
            [shelf]    | [shelf     | is not valid YAML
            """)
    void aMistakeInStepsYamlIsPlaced(String right, String wrong, String message) throws IOException {
        edit(STEPS, right, wrong);

        assertThatThrownBy(() -> Course.at(root))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("steps.yaml", message);
    }

    @Test
    void aCopiedKataFolderIsNotTakenForAnotherKata() throws IOException {
        write("01-shelf copy/steps.yaml", read(STEPS));

        assertThatThrownBy(() -> Course.at(root)).hasMessageContaining("claim to be kata 01");
    }
}
