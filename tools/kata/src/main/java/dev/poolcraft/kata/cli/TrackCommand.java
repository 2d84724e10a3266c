package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.watch.WatchOrReport;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "track",
        description = "Take an optional track: the warm-up before the katas, or the incidents after them.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata track warm-up", "  ./kata track incidents"})
final class TrackCommand extends CourseCommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "Default: list the tracks.")
    @Nullable
    String name;

    @Override
    public Integer call() throws IOException {
        Course course = course();
        if (name == null) {
            course.tracks().forEach(track -> out().printf("%-10s %s%n", track.shortName(), track.offer()));
            return OK;
        }
        WatchOrReport.start(course, course.track(name), out(), style());
        return OK;
    }
}
