package dev.poolcraft.kata.watch;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Takes the real course in the watch, saving the reference answer to one step after another, and times each save until
 * the screen says that the step passes. That is the slowest verdict, as a failure ends the run early. Its name keeps it
 * out of the build; docs/scenarios.md has the command.
 */
class SaveLatencyBenchmark {
    @Test
    @Timeout(900)
    void saveToVerdict(@TempDir Path folder) throws Exception {
        ScratchCourse scratch = ScratchCourse.real(folder);
        Course course = scratch.course();
        Reference reference = scratch.reference();
        List<Long> times = new ArrayList<>();
        try (WatchSession watch = new WatchSession(course)) {
            for (Step step : course.steps()) {
                Sources answer = new Sources(
                        reference.firstSolved(course.steps().indexOf(step) + 1).holding(step));
                watch.awaitText("Step " + step);
                long start = System.nanoTime();
                ScratchCourse.write(scratch.root(), answer);
                watch.awaitText(step.id() + " passes");
                long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                times.add(millis);
                System.out.printf("%6d ms  %s%n", millis, step);
            }
        }
        Collections.sort(times);
        System.out.printf(
                "%d saves, median %d ms, slowest %d ms%n",
                times.size(), times.get(times.size() / 2), times.get(times.size() - 1));
    }
}
