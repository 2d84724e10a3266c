package dev.poolcraft.kata.grade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.handin.Roster;
import dev.poolcraft.kata.handin.Submission;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.race.trace.RaceTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(300)
class GraderTest {
    private final Course course = Course.at(ScratchCourse.CHECKOUT);

    @TempDir
    Path folder;

    @Test
    void aRaceQuotesTheLearnersLinesAndNoneOfTheReferencesLowerLayers() throws IOException {
        Answer race = Catalogue.load(course).named("slot-checks-the-state-once");
        Path handIn = folder.resolve("hand-in");
        ScratchCourse.write(
                handIn,
                new Sources(race.applyTo(Reference.load(course).solved()).of(race.kata())));

        Grade grade;

        List<Submission> one = Roster.at(course, List.of(handIn), folder, file -> false);
        try (Grader grader = new Grader(course, new Assignment(course, List.of(race.step()), one), folder, Map.of())) {
            grade = grader.grade(one.get(0));
        }

        RaceTrace trace = grade.marks().get(0).failure().trace();
        assertThat(trace.frames()
                        .filter(frame -> frame.fileName().equals("Ctl.java"))
                        .map(trace::text))
                .containsOnly("");
        assertThat(trace.frames()
                        .filter(frame -> frame.fileName().equals("WorkerStarter.java"))
                        .map(trace::text))
                .anyMatch(line -> line.contains("tryAddWorker"));
    }
}
