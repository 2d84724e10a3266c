package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.lab.LabFlags;
import dev.poolcraft.kata.lab.LabRequest;
import dev.poolcraft.kata.lab.LabResult;
import dev.poolcraft.kata.lab.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    public Integer call() throws CompileFailure, IOException, InterruptedException {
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
        LabRequest.Pool pool =
                mine ? LabRequest.Pool.MINE : jdk ? LabRequest.Pool.JDK : LabRequest.Pool.usualFor(course);
        if (pool == LabRequest.Pool.JDK && !jdk) {
            out().println("This edition has no reference, so this is the JDK's pool. Add --mine to run yours.");
        }
        LabRequest request = new LabRequest(Scenario.of(name, flags.typed()), pool);
        LabResult result = request.run(course, out()).orElse(null);
        if (result == null) {
            return FAILED;
        }
        out().printf("%s%n%s%n%n", request.scenario().title(), request.command());
        result.summary().forEach(out()::println);
        Files.createDirectories(file.getParent());
        Files.writeString(file, result.page());
        out().printf("%n%s%nTimeline: %s%n", request.scenario().watch(), file.toUri());
        return result.timeline().problems().isEmpty() ? OK : FAILED;
    }
}
