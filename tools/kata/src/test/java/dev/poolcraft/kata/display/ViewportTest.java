package dev.poolcraft.kata.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Place;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class ViewportTest {
    private static final List<String> ADVICE = Collections.nCopies(9, "advice");

    private static List<String> screenFor(String message) {
        Failure failure =
                new Failure(Failure.Kind.TEST_FAILED, "aTest", message, List.of(new Place("A.java", 7, false)), "");
        return Viewport.USUAL.fit(List.of("heading"), failure, ADVICE, Style.PLAIN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"element\n", "element ", "element\n\n"})
    void aLongMessageLosesItsMiddleAndLeavesRoomForTheAdvice(String element) {
        List<String> screen = screenFor("Expected\n" + element.repeat(500) + "\nbut was empty");

        assertThat(Viewport.USUAL.rowsOf(screen)).isLessThanOrEqualTo(Viewport.USUAL.rows());
        assertThat(screen)
                .startsWith("heading", "Test: aTest", "Expected")
                .contains("but was empty", "  at   A.java:7")
                .containsSequence(ADVICE)
                .anyMatch(line -> line.contains("lines are left out"));
    }

    @Test
    void aMessageThatFitsStaysWhole() {
        assertThat(screenFor("word ".repeat(100))).contains("word ".repeat(100));
    }
}
