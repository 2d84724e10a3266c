package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.lab.Lab;
import dev.poolcraft.kata.lab.LabFlags;
import dev.poolcraft.kata.lab.LabPage;
import dev.poolcraft.kata.lab.Scenario;
import dev.poolcraft.kata.lab.Summary;
import dev.poolcraft.kata.lab.Timeline;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "lab",
        description = "Run a workload on a pool, and draw its workers and queue over time.",
        abbreviateSynopsis = true,
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  ./kata lab full-queue",
            "  ./kata lab full-queue --policy caller-runs --mine",
            "  ./kata lab --core 1 --max 4 --queue handoff --arrivals random:80"
        })
final class LabCommand extends CourseCommand {
    @Parameters(paramLabel = "SCENARIO", arity = "0..1", description = "A named set of flags, which yours override.")
    @Nullable
    String name;

    @Option(names = "--list", description = "List the scenarios.")
    boolean list;

    @Option(names = "--mine", description = "Run on your layers instead of the reference.")
    boolean mine;

    @Option(
            names = "--jdk",
            description = "Run on the JDK's ThreadPoolExecutor, which is the default in a student edition.")
    boolean jdk;

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write the page (default .kata/lab.html).")
    @Nullable
    Path page;

    @Mixin
    LabFlags flags = new LabFlags();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (list) {
            Scenario.all().forEach(scenario -> out().printf("%-15s %s%n", scenario.name(), scenario.title()));
            return OK;
        }
        if (mine && jdk) {
            throw new UserError("Choose --mine or --jdk, not both.");
        }
        Course course = course();
        Path file = (page == null ? course.stateDirectory().resolve("lab.html") : page)
                .toAbsolutePath()
                .normalize();
        if (!file.toString().matches("(?i).*\\.html?")) {
            throw new UserError("The page replaces the file that --out names, so that name must end in .html.");
        }
        if (!mine && !jdk && !course.hasReference()) {
            jdk = true;
            out().println("This edition has no reference, so this is the JDK's pool. Add --mine to run yours.");
        }
        Scenario scenario = Scenario.of(name, flags.typed());
        Optional<Timeline> timeline = run(course, new Lab(LabFlags.parse(scenario.flags()), out()));
        if (timeline.isEmpty()) {
            return FAILED;
        }
        String command =
                "./kata lab " + String.join(" ", scenario.flags()) + (mine ? " --mine" : "") + (jdk ? " --jdk" : "");
        out().printf("%s%n%s%n%n", scenario.title(), command);
        Summary.of(timeline.get()).forEach(out()::println);
        Files.createDirectories(file.getParent());
        Files.writeString(file, LabPage.of(scenario, command, timeline.get()));
        out().printf("%n%s%nTimeline: %s%n", scenario.watch(), file.toUri());
        return timeline.get().problems().isEmpty() ? OK : FAILED;
    }

    private Optional<Timeline> run(Course course, Lab lab) throws IOException, InterruptedException {
        if (jdk) {
            return lab.runOnJdk();
        }

        try {
            return lab.runOnLayers(
                    course,
                    mine ? Sources.ofLearner(course) : Reference.load(course).solved());
        } catch (CompileFailure e) {
            if (mine) {
                requireGivenCode(course, e.failure());
            }
            FailureText.lines(e.failure(), style()).forEach(out()::println);
            return Optional.empty();
        }
    }

    /** javac blames the user of a class that was changed or deleted, which may be the lab's own code. */
    private static void requireGivenCode(Course course, Failure failure) {
        if (failure.kind() == Failure.Kind.UNKNOWN_NAME) {
            new GapFinder(course).requireGaps(course.steps());
        }
        if (failure.places().stream().anyMatch(place -> place.file().endsWith(Lab.ADAPTER))) {
            throw new UserError("The lab uses something that the starters gave you, and your layers no longer have it."
                    + " If you changed or deleted it, put it back. The compiler said:\n" + failure.message());
        }
    }
}
