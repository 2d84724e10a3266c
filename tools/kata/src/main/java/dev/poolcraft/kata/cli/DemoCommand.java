package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.GapLocation;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Run a finished kata's demo, an incident's service, or the public ThreadPool, on your own code.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata demo 04", "  ./kata demo 08.1", "  ./kata demo pool ~/Documents"})
final class DemoCommand extends CourseCommand {
    private static final String POOL = "pool";
    private static final String POOL_PROGRAM = "HashFiles";
    private static final Duration KATA_LIMIT = Duration.ofMinutes(1);
    private static final Duration POOL_LIMIT = Duration.ofMinutes(30);

    @Parameters(index = "0", paramLabel = "KATA|pool", description = "'pool' hashes every file of a folder tree.")
    String subject = POOL;

    @Parameters(index = "1", arity = "0..1", paramLabel = "DIR", description = "That folder. Default: solutions/src.")
    @Nullable
    Path folder;

    @Option(names = "--reference", description = "Run on the reference's layers instead of yours.")
    boolean reference;

    @Override
    public Integer call() throws CompileFailure, IOException, InterruptedException {
        Course course = course();
        boolean isPool = subject.equals(POOL);
        if (isPool) {
            course.requireReference();
        }
        if (folder != null && !(isPool && Files.isDirectory(folder))) {
            throw new UserError(
                    isPool ? "There is no folder " + folder + "." : "Only './kata demo pool' takes a folder.");
        }
        Kata kata = isPool ? course.lastKata() : course.kata(subject);
        if (kata.demoClass() == null) {
            throw new UserError(
                    "The " + kata.shortName() + " has no demo. Take it with './kata track " + kata.shortName() + "'.");
        }
        Optional<Step> open = reference ? Optional.empty() : firstOpenStep(course, kata);
        if (open.isPresent()) {
            out().println("This demo runs on your layers up to kata " + kata.number() + ", and step "
                    + open.get().id() + " is not written yet."
                    + (course.hasReference() ? " To see it now, add --reference." : ""));
            return FAILED;
        }
        Sources sources = reference ? Reference.load(course).solved() : Sources.ofLearner(course);
        try (Engine engine = Engine.open(course, Settings.of(course).onReference(reference))) {
            int exitCode = isPool
                    ? runPool(course, engine, engine.compile(sources, kata))
                    : runKata(course, engine, sources, kata);
            return exitCode == 0 ? OK : FAILED;
        }
    }

    /** A worker would swallow an open gap's error, and the demo would hang. */
    private static Optional<Step> firstOpenStep(Course course, Kata last) {
        GapFinder finder = new GapFinder(course);
        return course.katasUpTo(last).stream()
                .flatMap(kata -> kata.steps().stream())
                .filter(step -> finder.gapsOf(step).stream().anyMatch(GapLocation::open))
                .findFirst();
    }

    /** A demo is told which steps were named. That of the incidents runs just their services. */
    private int runKata(Course course, Engine engine, Sources sources, Kata kata)
            throws CompileFailure, IOException, InterruptedException {
        String demo = Objects.requireNonNull(kata.demoClass());
        Build build = engine.compileWithTest(sources, kata, demo);
        List<String> steps = course.select(subject).stream().map(Step::id).toList();
        return ChildJvm.runMain(build.directories(), demo, steps, KATA_LIMIT, out());
    }

    private int runPool(Course course, Engine engine, Build layers)
            throws CompileFailure, IOException, InterruptedException {
        List<String> inLayers = Reference.load(course).solved().files().stream()
                .map(SourceFile::path)
                .toList();
        // Only what the program needs of these is compiled, which leaves out the parts that need other libraries.
        List<JavaSource> aboveLayers = JavaSource.under(course.referenceSources()).stream()
                .filter(source ->
                        !inLayers.contains(source.path()) && source.path().contains("/"))
                .toList();
        String file = POOL_PROGRAM + ".java";
        JavaSource program = new JavaSource(file, TextFiles.resource(DemoCommand.class, file));
        Build build = engine.compileOn(layers, List.of(program), aboveLayers);
        Path tree = Objects.requireNonNullElse(folder, course.solutions().resolve("src"));
        return ChildJvm.runMain(
                build.directories(), POOL_PROGRAM, List.of(tree.toRealPath().toString()), POOL_LIMIT, out());
    }
}
