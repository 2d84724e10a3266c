package dev.poolcraft.mutants;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.source.AnswerLines;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.classpath.CodeSource;
import org.pitest.mutationtest.EngineArguments;
import org.pitest.mutationtest.MutationConfig;
import org.pitest.mutationtest.build.MutationSource;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.config.SettingsFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;

/**
 * PIT's default mutators and filters, without its test runner. That swaps a class in memory, whereas the race explorer
 * rewrites class files.
 */
final class Pit {
    private final Engine engine;
    private final Sources reference;
    private final CodeSource code;
    private final MutationSource mutations;
    private final Mutater mutater;

    @SuppressWarnings("NullAway") // The default filters use no coverage and no history, and PIT launches nothing.
    Pit(Engine engine, Sources reference, Kata last) throws CompileFailure {
        this.engine = engine;
        this.reference = reference;
        List<String> directories = engine.compile(reference, last).directories().stream()
                .map(Path::toString)
                .toList();
        ReportOptions options = new ReportOptions();
        options.setClassPathElements(directories);
        options.setCodePaths(directories);
        options.setTargetClasses(List.of("dev.poolcraft.*"));
        options.setDetectInlinedCode(true);
        SettingsFactory settings = new SettingsFactory(options, PluginServices.makeForContextLoader());
        code = settings.createCodeSource(options.getMutationClassPaths());
        MutationConfig config =
                new MutationConfig(settings.createEngine().createEngine(EngineArguments.arguments()), null);
        TestPrioritiser noTests = mutation -> List.of();
        ClassByteArraySource libraries = ClassloaderByteArraySource.fromContext();
        ClassByteArraySource bytes = name -> code.getBytes(name).or(() -> libraries.getBytes(name));
        var filters = settings.getInterceptor().createInterceptor(options, null, bytes, noTests, code, null);
        filters.initialise(code);
        mutations = new MutationSource(config, noTests, bytes, filters);
        mutater = config.createMutator(bytes);
    }

    /** The mutants within those lines, lambdas and nested classes included. */
    List<Mutant> mutantsIn(AnswerLines lines) {
        return code.getCodeUnderTestNames().stream()
                .filter(name -> lines.file().path().equals(name.asInternalName().replaceFirst("\\$.*", "") + ".java"))
                .sorted()
                .flatMap(name -> mutations.createMutations(name).stream())
                .filter(found -> lines.first() <= found.getLineNumber() && found.getLineNumber() <= lines.last())
                .map(found -> mutant(found, lines.file()))
                .toList();
    }

    private Mutant mutant(MutationDetails found, SourceFile source) {
        String line =
                source.text().lines().toList().get(found.getLineNumber() - 1).strip();
        byte[] classFile = mutater.getMutation(found.getId()).getBytes();
        return new Mutant(
                found.getFilename() + ":" + found.getLineNumber() + " " + found.getDescription() + ": " + line,
                check -> test(check, found.getClassName().asJavaName(), classFile));
    }

    /** Puts the class in front of the original, as a file that the race explorer can read. */
    private Verdict test(Check check, String className, byte[] classFile) {
        try (TempDirectory scratch = TempDirectory.create()) {
            List<Build.Layer> layers =
                    new ArrayList<>(engine.compileWithTest(reference, check.kata(), check.testClass())
                            .layers());
            Build.Layer planted = new Build.Layer(
                    layers.get(0).origin(),
                    scratch.path().toString(),
                    layers.get(0).api());
            FileUtils.writeByteArrayToFile(planted.classFile(className), classFile);
            layers.add(0, planted);
            return engine.run(new Build(layers), check, false, Map.of());
        } catch (CompileFailure | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
