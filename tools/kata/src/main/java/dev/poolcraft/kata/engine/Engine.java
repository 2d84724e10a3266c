package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CachingCompiler;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.compile.ContentCache;
import dev.poolcraft.kata.compile.JavaSource;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.jvm.JvmPool;
import dev.poolcraft.kata.jvm.Limit;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.testrun.TestJvmMain;
import dev.poolcraft.kata.testrun.TestRequest;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Replay;
import dev.poolcraft.kata.verdict.SourceRoot;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.race.trace.RaceTrace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Compiles some state of the layers and runs the course's tests on it. Safe to share between threads. */
public final class Engine implements AutoCloseable {
    private final Course course;
    private final Settings settings;
    private final ContentCache cache;
    private final CachingCompiler compiler;
    private final JvmPool jvms;
    private final OwnLines ownLines;

    private Engine(Course course, Settings settings) {
        this.course = course;
        this.settings = settings;
        this.ownLines = new OwnLines(course);
        this.cache = new ContentCache(settings.home().resolve("cache"));
        Path scratch = settings.home().resolve("scratch");
        Map<String, String> properties = Limit.addedTo(settings.properties());
        this.compiler = new CachingCompiler(cache, scratch, Limit.COMPILE_MILLIS.in(properties));
        this.jvms = new JvmPool(
                TestJvmMain.class, properties, scratch, settings.jvms(), Limit.KILL_AFTER_MILLIS.in(properties));
    }

    public static Engine open(Course course) {
        return open(course, Settings.of(course));
    }

    public static Engine open(Course course, Settings settings) {
        return new Engine(course, settings);
    }

    public Settings settings() {
        return settings;
    }

    ContentCache cache() {
        return cache;
    }

    /** The layers up to {@code last}. Later ones are not looked at, so their mistakes do not matter. */
    public Build compile(Sources sources, Kata last) throws CompileFailure {
        Build build = Build.EMPTY;
        for (Kata kata : course.katasUpTo(last)) {
            String root = course.relative(settings.onReference() ? course.referenceSources(kata) : kata.mainSources());
            build = compiler.compile(build, new SourceRoot(root, false), layer(sources, kata), List.of());
        }
        return build;
    }

    static List<JavaSource> layer(Sources sources, Kata kata) {
        return sources.of(kata).stream()
                .map(file -> new JavaSource(file.path(), file.text()))
                .toList();
    }

    /** Adds {@code program} to the layers, and with it as much of the rest of {@code solutions} as it needs. */
    public Build compileOn(Build layers, List<JavaSource> program, List<JavaSource> rest) throws CompileFailure {
        return compiler.compile(
                layers, new SourceRoot(course.relative(course.referenceSources()), false), program, rest);
    }

    /** The layers up to {@code kata}, and one class of its tests with the helpers that it needs. */
    public Build compileWithTest(Sources sources, Kata kata, String className) throws CompileFailure {
        String root = course.relative(kata.testSources());
        List<JavaSource> tests = JavaSource.under(kata.testSources());
        JavaSource wanted = tests.stream()
                .filter(source -> source.className().equals(className))
                .findFirst()
                .orElseThrow(() -> new UserError("The class " + className + " is missing from " + root
                        + ". It is part of the course: restore it, for instance with 'git restore " + root + "'."));
        return compiler.compile(compile(sources, kata), new SourceRoot(root, true), List.of(wanted), tests);
    }

    public Verdict run(Sources sources, Check check) {
        return run(sources, check, false);
    }

    /** A class that has no race tests passes when only those are asked for. */
    public Verdict run(Sources sources, Check check, boolean raceTestsOnly) {
        jvms.warmUp();
        try {
            return run(compileWithTest(sources, check.kata(), check.testClass()), check, raceTestsOnly, Map.of());
        } catch (CompileFailure e) {
            return Verdict.of(e.failure());
        }
    }

    /** Runs a build that holds the check's class, with JUnit configuration parameters for this run alone. */
    public Verdict run(Build build, Check check, boolean raceTestsOnly, Map<String, String> parameters) {
        Verdict verdict = jvms.ask(new TestRequest(check.testClass(), build, raceTestsOnly, parameters));
        Failure failure = verdict.failure();
        return failure == null
                ? verdict
                : new Verdict(verdict.testsPassed(), failure.withTrace(trace -> focus(trace, check)));
    }

    /** Runs one schedule of one of the check's race tests. The verdict holds its replay, or else why there is none. */
    public Verdict steer(Build build, Check check, TestRequest.Steering steering) {
        Verdict verdict = jvms.ask(new TestRequest(check.testClass(), build, true, Map.of(), steering));
        Replay replay = verdict.replay();
        return replay == null
                ? verdict
                : new Verdict(0, null, new Replay(focus(replay.trace(), check), replay.tests()));
    }

    private RaceTrace focus(RaceTrace trace, Check check) {
        return check.step() == null ? trace : ownLines.focus(trace, check.step());
    }

    /** Ends the JVMs that have run tests, and keeps the compiler warm. No run may be under way. */
    public void discardTestJvms() {
        jvms.startAfresh();
    }

    @Override
    public void close() {
        jvms.close();
        compiler.close();
    }
}
