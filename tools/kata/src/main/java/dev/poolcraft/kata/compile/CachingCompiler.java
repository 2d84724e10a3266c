package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.jvm.JvmPool;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.SourceRoot;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Compiles a set of sources, unless it has compiled the same text against the same declarations before. */
public final class CachingCompiler implements AutoCloseable {
    private static final String CLASSES = "classes";
    private static final String API = "api";

    private final ContentCache cache;
    private final long limitMillis;

    /** Nothing can stop javac but the end of its JVM, so it has its own, which starts on first use. */
    private final JvmPool javac;

    /** A compile that takes longer than {@code limitMillis} is stopped, and fails. */
    public CachingCompiler(ContentCache cache, Path workingDirectory, long limitMillis) {
        this.cache = cache;
        this.limitMillis = limitMillis;
        this.javac = new JvmPool(Javac.class, Map.of(), workingDirectory, 1, limitMillis);
    }

    /**
     * Adds a layer to {@code lower}.
     *
     * @param helpers further files, each compiled only if {@code sources} need it
     */
    public Build compile(Build lower, SourceRoot root, List<JavaSource> sources, List<JavaSource> helpers)
            throws CompileFailure {
        Fingerprint inputs = new Fingerprint().add(sources).add("helpers").add(helpers);
        lower.layers().forEach(layer -> inputs.add(layer.api()));
        Path entry = cache.entry(inputs);
        try {
            if (!Files.exists(entry)) {
                fill(entry, lower, root, sources, helpers);
            }
            return lower.plus(
                    new Build.Layer(root, entry.resolve(CLASSES).toString(), Files.readString(entry.resolve(API))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void fill(
            Path entry, Build lower, SourceRoot root, List<JavaSource> sources, List<JavaSource> helpers)
            throws IOException, CompileFailure {
        if (Files.exists(entry)) {
            return;
        }
        // Renamed into place when whole, so that another runner, or one started after a crash, never sees half of it.
        try (TempDirectory scratch = TempDirectory.in(Objects.requireNonNull(entry.getParent()))) {
            Path draft = scratch.path();
            Path classes = Files.createDirectory(draft.resolve(CLASSES));
            if (!sources.isEmpty()) {
                compile(new CompileRequest(lower, root, sources, helpers, classes.toString()));
            }
            keepSources(draft, sources, helpers);
            Files.writeString(draft.resolve(API), ApiReader.fingerprintOf(classes));
            if (!draft.toFile().renameTo(entry.toFile()) && !Files.exists(entry)) {
                throw new IOException("Could not rename " + draft + " to " + entry);
            }
        }
    }

    void compile(CompileRequest request) throws CompileFailure {
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw new UserError("The Java in " + System.getProperty("java.home")
                    + " has no compiler. Install a JDK, 17 or newer, and point JAVA_HOME at it.");
        }
        Failure failure = javac.ask(request).failure();
        if (failure != null) {
            throw new CompileFailure(
                    failure.isCompileError() ? failure : endOfCompiler(failure.kind(), request.root()));
        }
    }

    private Failure endOfCompiler(Failure.Kind kind, SourceRoot root) {
        String how = switch (kind) {
            case TIME_LIMIT -> "was stopped after " + limitMillis / 1000 + " s";
            case OUT_OF_MEMORY -> "ran out of memory";
            default -> "crashed";
        };
        return Failure.of(
                Failure.Kind.COMPILE_ERROR,
                "The compiler " + how + " on " + root.path() + ". Is some of the code nested very deeply?");
    }

    /** Where a Maven project would have them, so that a race report quotes the very text that was compiled. */
    private static void keepSources(Path entry, List<JavaSource> sources, List<JavaSource> helpers) throws IOException {
        for (JavaSource source :
                Stream.concat(sources.stream(), helpers.stream()).toList()) {
            if (Files.exists(entry.resolve(CLASSES).resolve(source.className().replace('.', '/') + ".class"))) {
                File copy =
                        entry.resolve("src/main/java").resolve(source.path()).toFile();
                FileUtils.writeByteArrayToFile(copy, source.text().getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    @Override
    public void close() {
        javac.close();
    }
}
