package dev.poolcraft.kata.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.export.Export;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Tokens;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Searches the real course's student edition, lessons and tests included, for the reference's answers. */
@Tag("slow")
@Timeout(120)
class NoAnswerLeaksTest {
    /** A shorter body is a line that a hint may fairly quote, or that other code may happen to share. */
    private static final int SHORTEST_TELLING_ANSWER = 80;

    @Test
    void noFileHoldsTheBodyOfAGap(@TempDir Path edition) throws Exception {
        Course course = Course.at(ScratchCourse.CHECKOUT);
        Map<GapMethod, String> answers = answers(course);

        new Export(course, course.steps(), null, false).writeTo(edition);

        List<String> leaks = new ArrayList<>();
        for (Path file : TextFiles.under(edition, "")) {
            String text = Files.readString(file, ISO_8859_1).replaceAll("//.*|\\s", "");
            answers.forEach((gap, answer) -> {
                if (text.contains(answer)) {
                    leaks.add(gap + " in " + edition.relativize(file));
                }
            });
        }
        assertThat(answers).isNotEmpty();
        assertThat(leaks).isEmpty();
        assertThat(Course.at(edition).katas())
                .as("nor does a lesson cite a command that needs the answers")
                .allSatisfy(kata -> assertThat(kata.lesson())
                        .content()
                        .doesNotContainPattern("kata (why|solve|diff|demo pool)|--reference"));
    }

    private static Map<GapMethod, String> answers(Course course) {
        Sources solved = Reference.load(course).solved();
        Map<GapMethod, String> answers = new HashMap<>();
        for (Step step : course.steps()) {
            for (GapMethod gap : step.gaps()) {
                JavaFile file = solved.declaring(gap.type(), course.kataOf(step))
                        .orElseThrow()
                        .parse();
                List<String> words = Tokens.of(
                                file.matching(gap).get(0).bodySpan().of(file.text()))
                        .words();
                answers.put(
                        gap, String.join("", words.subList(1, words.size() - 1)).replace(" ", ""));
            }
        }
        answers.values().removeIf(answer -> answer.length() < SHORTEST_TELLING_ANSWER);
        return answers;
    }
}
