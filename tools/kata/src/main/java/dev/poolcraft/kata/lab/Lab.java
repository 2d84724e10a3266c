package dev.poolcraft.kata.lab;

import com.google.gson.Gson;
import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * Runs a workload in a child JVM. There is no timeline if the pool brought that JVM down.
 *
 * @param out gets whatever the child prints, which then includes the reason
 */
public record Lab(Workload workload, PrintWriter out) {
    /** The file that joins the lab to the layers, and is compiled on them. */
    public static final String ADAPTER = "LayersPool.java";

    private static final Duration TIME_LIMIT =
            Duration.ofMillis(Workload.MAX_MILLIS).plusSeconds(15);

    public Optional<Timeline> runOnLayers(Course course, Sources layers)
            throws CompileFailure, IOException, InterruptedException {
        JavaSource adapter =
                new JavaSource("dev/poolcraft/kata/lab/" + ADAPTER, TextFiles.resource(Lab.class, ADAPTER));
        try (Engine engine = Engine.open(course)) {
            Build lower = engine.compile(layers, course.lastKata());
            return run(engine.compileOn(lower, List.of(adapter), List.of()).directories(), adapter.className());
        }
    }

    public Optional<Timeline> runOnJdk() throws IOException, InterruptedException {
        return run(List.of(), JdkPool.class.getName());
    }

    private Optional<Timeline> run(List<Path> classes, String poolClass) throws IOException, InterruptedException {
        Gson gson = new Gson();
        Path scratch = Files.createTempDirectory("kata-lab");
        try {
            Path input = Files.writeString(scratch.resolve("workload.json"), gson.toJson(workload));
            Path output = scratch.resolve("timeline.json");
            ChildJvm.runMain(
                    classes,
                    LabMain.class.getName(),
                    List.of(poolClass, input.toString(), output.toString()),
                    TIME_LIMIT,
                    out);
            return Files.exists(output)
                    ? Optional.of(gson.fromJson(Files.readString(output), Timeline.class))
                    : Optional.empty();
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }
}
