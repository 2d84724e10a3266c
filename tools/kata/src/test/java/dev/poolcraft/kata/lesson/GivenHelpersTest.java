package dev.poolcraft.kata.lesson;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A starter leaves out the private methods that only its gaps call, so a lesson must not rely on one. */
@Timeout(60)
class GivenHelpersTest {
    private static final Pattern PRIVATE_METHOD = Pattern.compile("(?m)^ +private [^=;(]* (\\w+)\\(");

    @Test
    void noLessonOrHintNamesAHelperThatItsStarterLeavesOut() throws IOException {
        Course course = Course.at(ScratchCourse.CHECKOUT);
        Reference reference = Reference.load(course);
        Sources solved = reference.solved();
        Sources starters = reference.starters();

        for (Kata kata : course.katas()) {
            List<String> leftOut = privateMethods(solved, kata).stream()
                    .filter(name -> !privateMethods(starters, kata).contains(name))
                    .toList();
            String lesson = Files.readString(kata.lesson()) + Files.readString(Lesson.hintsFile(kata.lesson()));

            assertThat(leftOut)
                    .as("the helpers that the starter of %s leaves out", kata)
                    .noneMatch(name -> lesson.contains("`" + name + "`") || lesson.contains("`" + name + "("));
        }
    }

    private static List<String> privateMethods(Sources sources, Kata kata) {
        String code = sources.of(kata).stream().map(SourceFile::text).collect(joining());
        return PRIVATE_METHOD
                .matcher(code)
                .results()
                .map(method -> method.group(1))
                .toList();
    }
}
