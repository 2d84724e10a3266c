package dev.poolcraft.kata.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.verdict.SourceRoot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CachingCompilerTest {
    private static final SourceRoot ROOT = new SourceRoot("src", false);
    private static final String LOWER = "static final int SIZE = 1; static int get() { return 1; }";

    @TempDir
    Path folder;

    private CachingCompiler compiler;

    @BeforeEach
    void open() {
        compiler = new CachingCompiler(new ContentCache(folder), Path.of("."), Long.MAX_VALUE);
    }

    @AfterEach
    void close() {
        compiler.close();
    }

    private static JavaSource source(String name, String members) {
        return new JavaSource("p/" + name + ".java", "package p; class " + name + " { " + members + " }");
    }

    private Path upperOn(String lowerMembers) throws CompileFailure {
        Build lower = compiler.compile(Build.EMPTY, ROOT, List.of(source("Lower", lowerMembers)), List.of());
        JavaSource upper = source("Upper", "int sum = Lower.SIZE + Lower.get();");
        return compiler.compile(lower, ROOT, List.of(upper), List.of())
                .directories()
                .get(1);
    }

    @Test
    void aClassThatCannotBeWrittenIsNoCompileError() throws IOException {
        // A file where the package's folder belongs fails the write as a full disk would.
        Path output = Files.createDirectory(folder.resolve("output"));
        Files.createFile(output.resolve("p"));
        var request =
                new CompileRequest(Build.EMPTY, ROOT, List.of(source("Lower", LOWER)), List.of(), output.toString());

        assertThatThrownBy(() -> compiler.compile(request)).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void aNewBodyOrPrivateHelperBelowRecompilesNothingAbove() throws CompileFailure {
        assertThat(upperOn(LOWER.replace("return 1; }", "return two(); } private static int two() { return 2; }")))
                .isEqualTo(upperOn(LOWER));
    }

    @Test
    void aNewConstantBelowIsInlinedAfresh() throws CompileFailure {
        assertThat(upperOn(LOWER.replace("SIZE = 1", "SIZE = 2"))).isNotEqualTo(upperOn(LOWER));
    }

    @Test
    void aNewCheckedExceptionBelowBreaksTheCaller() throws CompileFailure {
        upperOn(LOWER);
        assertThatThrownBy(() -> upperOn(LOWER.replace("get()", "get() throws Exception")))
                .hasMessageContaining("unreported exception");
    }

    @Test
    void closingEndsACompileThatWouldNeverEnd() throws Exception {
        upperOn(LOWER);
        FutureTask<Path> endless =
                new FutureTask<>(() -> upperOn("int value = " + ScratchCourse.ENDLESS_TO_COMPILE + ";"));
        Thread compiling = new Thread(endless);
        compiling.start();
        while (compiling.isAlive() && compiling.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }

        compiler.close();

        assertThatThrownBy(endless::get).hasCauseInstanceOf(CancellationException.class);
    }

    @Test
    void theCacheMayBeDeletedAtAnyTime() throws CompileFailure, IOException {
        upperOn(LOWER);
        FileUtils.deleteDirectory(folder.toFile());
        assertThat(upperOn(LOWER).resolve("p/Upper.class")).exists();
    }

    @Test
    void afterAWeekTheCacheHasDroppedItsClassesAndKeptItsPasses() throws CompileFailure, IOException {
        Path classes = upperOn(LOWER).getParent();
        Path pass = Files.createFile(new ContentCache(folder).entry(new Fingerprint().add("a pass")));
        for (Path entry : List.of(classes, pass)) {
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now().minus(Duration.ofDays(7))));
        }

        new ContentCache(folder);

        assertThat(classes).doesNotExist();
        assertThat(pass).exists();
    }

    @Test
    void onlyTheHelpersThatAreNeededAreCompiled() throws CompileFailure {
        List<JavaSource> helpers = List.of(source("Used", ""), source("Unused", "does not compile"));
        Build build = compiler.compile(Build.EMPTY, ROOT, List.of(source("Program", "Used used;")), helpers);
        assertThat(build.directories().get(0).resolve("p").toFile().list())
                .containsExactlyInAnyOrder("Program.class", "Used.class");
    }
}
