package dev.poolcraft.kata.lab;

import static dev.poolcraft.kata.verdict.Json.GSON;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Runs a workload in a child JVM. There is no timeline if the pool brought that JVM down.
 *
 * @param out gets whatever the child prints, which then includes the reason
 */
record LabJvm(Workload workload, PrintWriter out) {
    /** The file that joins the lab to the layers, and is compiled on them. */
    static final String ADAPTER = "LayersPool.java";

    private static final Duration TIME_LIMIT =
            Duration.ofMillis(Workload.MAX_MILLIS).plusSeconds(15);

    Optional<Timeline> runOnLayers(Course course, Sources layers)
            throws CompileFailure, IOException, InterruptedException {
        JavaSource adapter =
                new JavaSource("dev/poolcraft/kata/lab/" + ADAPTER, TextFiles.resource(LabJvm.class, ADAPTER));
        try (Engine engine = Engine.open(course)) {
            Build lower = engine.compile(layers, course.lastKata());
            return run(engine.compileOn(lower, List.of(adapter), List.of()).directories(), adapter.className());
        }
    }

    Optional<Timeline> runOnJdk() throws IOException, InterruptedException {
        return run(List.of(), JdkPool.class.getName());
    }

    private Optional<Timeline> run(List<Path> classes, String poolClass) throws IOException, InterruptedException {
        try (TempDirectory scratch = TempDirectory.create()) {
            Path input = Files.writeString(scratch.path().resolve("workload.json"), GSON.toJson(workload));
            Path output = scratch.path().resolve("timeline.json");
            ChildJvm.runMain(
                    classes,
                    LabJvm.class.getName(),
                    List.of(poolClass, input.toString(), output.toString()),
                    TIME_LIMIT,
                    out);
            return Files.exists(output)
                    ? Optional.of(GSON.fromJson(Files.readString(output), Timeline.class))
                    : Optional.empty();
        }
    }

    /** The child's entry point. Its arguments are the pool's class, the workload's file and the timeline's. */
    public static void main(String[] arguments) throws IOException, InterruptedException, ReflectiveOperationException {
        Class<? extends LabPool> poolClass = Class.forName(arguments[0]).asSubclass(LabPool.class);
        Workload workload = GSON.fromJson(Files.readString(Path.of(arguments[1])), Workload.class);
        try {
            Files.writeString(Path.of(arguments[2]), GSON.toJson(new WorkloadRunner(workload, poolClass).run()));
        } catch (InvocationTargetException e) {
            System.out.println(WorkloadRunner.describe(e.getTargetException()));
        } catch (RuntimeException | Error e) {
            System.out.println(WorkloadRunner.describe(e));
        }
        System.exit(0); // A learner's pool may have left threads of its own.
    }
}
