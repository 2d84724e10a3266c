package dev.poolcraft.kata.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.StepPage;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.display.Viewport;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jline.terminal.Size;
import org.jline.terminal.impl.LineDisciplineTerminal;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(180)
class ScreenTest {
    @Test
    void aLongRaceFitsAScreenOf100By30WithItsHeadingAndItsAdvice(@TempDir Path folder) throws IOException {
        ScratchCourse scratch = ScratchCourse.real(folder);
        Course course = scratch.course();
        Answer race = Catalogue.load(course).named("lead-not-passed-on");
        Sources sources = race.applyTo(scratch.reference().solved());
        ScratchCourse.write(scratch.root(), sources);
        Check check = Check.of(course, race.step());
        StepPage page = new StepPage(course, Route.of(course), Style.PLAIN);
        try (Engine engine = Engine.open(course);
                var terminal = new LineDisciplineTerminal("test", "xterm", OutputStream.nullOutputStream(), UTF_8)) {
            terminal.setSize(Size.of(100, 30));
            Failure failure = engine.run(sources, check, true).failure();

            List<String> lines = page.failing(sources, check, failure, new Screen(terminal).viewport());

            assertThat(rows(page.failing(sources, check, failure, new Viewport(100, 99))))
                    .isGreaterThan(27);
            assertThat(rows(lines)).isLessThanOrEqualTo(27);
            assertThat(String.join("\n", lines)).contains("Step 07.8", "passOnTheLead:", "Broken promise");
        }
    }

    private static int rows(List<String> lines) {
        return lines.stream()
                .mapToInt(line -> Math.max(1, (line.length() + 99) / 100))
                .sum();
    }
}
