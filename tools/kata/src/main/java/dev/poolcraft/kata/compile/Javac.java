package dev.poolcraft.kata.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.jvm.Reply;
import dev.poolcraft.kata.jvm.RunnerLink;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Place;
import dev.poolcraft.kata.verdict.SourceRoot;
import dev.poolcraft.kata.verdict.Verdict;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The program inside the compiler's JVM: the JDK's compiler, kept warm with its jars open. */
public final class Javac {
    private static final int RELEASE = 17;
    private static final int MOST_SOURCE_COLUMNS = 200;
    private static final String CANNOT_WRITE_CODE = "compiler.err.class.cant.write";
    private static final Pattern BAD_FILE_NAME = Pattern.compile("name too long|unmappable characters");
    private static final Pattern UNKNOWN_NAME_CODES = Pattern.compile(
            "cant\\.resolve|doesnt\\.exist|does\\.not\\.override|invalid\\.mref|should\\.be\\.in\\.file");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);

    private Javac() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        BlockingQueue<CompileRequest> requests = new LinkedBlockingQueue<>();
        RunnerLink runner = new RunnerLink();
        // A compile cannot be cancelled.
        runner.listen(CompileRequest.class, requests::add, () -> {});
        Javac javac = new Javac();
        runner.send(Reply.READY);
        while (true) {
            runner.send(javac.compile(requests.take()));
        }
    }

    /** Compiles one file in this JVM, as the compiler's JVM would. */
    public static void runHere(JavaSource source, Path output) throws IOException {
        new Javac()
                .compile(new CompileRequest(
                        Build.EMPTY, new SourceRoot("", false), List.of(source), List.of(), output.toString()));
    }

    private Reply compile(CompileRequest request) throws IOException {
        files.setLocationFromPaths(
                StandardLocation.CLASS_PATH,
                ChildJvm.classPathWith(request.lower().directories()));
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Path.of(request.output())));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<SourceInMemory> units =
                request.sources().stream().map(SourceInMemory::new).toList();
        JavaCompiler.CompilationTask task =
                compiler.getTask(Writer.nullWriter(), offering(request.helpers()), diagnostics, options(), null, units);
        try {
            if (task.call()) {
                return Reply.finished(new Verdict(0, null), true);
            }
        } catch (IllegalStateException crash) {
            // That is how javac hands on its own stack overflow, which is the code's doing.
            if (!(crash.getCause() instanceof VirtualMachineError)) {
                throw crash;
            }
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getCode().equals(CANNOT_WRITE_CODE))
                .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
                // A class with a name that no file can have is the code's doing.
                .filter(message -> !BAD_FILE_NAME.matcher(message).find())
                .findFirst()
                .map(Reply::cannotWrite)
                .orElseGet(() -> Reply.finished(Verdict.of(firstError(request.root(), diagnostics)), true));
    }

    private static List<String> options() {
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-Xlint:none", "-Xprefer:source"));
        // The flag reopens the JDK's symbol file on every call, so it is left out where it changes nothing.
        if (Runtime.version().feature() != RELEASE) {
            options.addAll(List.of("--release", String.valueOf(RELEASE)));
        }
        return options;
    }

    private JavaFileManager offering(List<JavaSource> helpers) {
        List<SourceInMemory> offered = helpers.stream().map(SourceInMemory::new).toList();
        return new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public Iterable<JavaFileObject> list(
                    Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
                    throws IOException {
                if (location != StandardLocation.SOURCE_PATH) {
                    return super.list(location, packageName, kinds, recurse);
                }
                return List.copyOf(offered.stream()
                        .filter(source -> source.isIn(packageName))
                        .toList());
            }

            @Override
            public String inferBinaryName(Location location, JavaFileObject file) {
                return file instanceof SourceInMemory source
                        ? source.className()
                        : super.inferBinaryName(location, file);
            }

            @Override
            public boolean contains(Location location, FileObject file) throws IOException {
                return file instanceof SourceInMemory || super.contains(location, file);
            }
        };
    }

    private static String reasonFor(Diagnostic<? extends JavaFileObject> error) {
        return error.getSource() instanceof SourceInMemory source && source.isUndecodableAt((int) error.getPosition())
                ? "the file is not UTF-8 text. Save it as UTF-8."
                : error.getMessage(Locale.ROOT);
    }

    private static Failure firstError(SourceRoot root, DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Diagnostic<? extends JavaFileObject>> errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList();
        if (errors.isEmpty()) {
            return Failure.of(
                    Failure.Kind.COMPILE_ERROR, "The compiler gave up on this code. Is it nested very deeply?");
        }
        Diagnostic<? extends JavaFileObject> first = errors.get(0);
        StringBuilder message = new StringBuilder("This does not compile: ").append(reasonFor(first));
        List<Place> places = new ArrayList<>();
        if (first.getSource() instanceof SourceInMemory source && first.getLineNumber() > 0) {
            places.add(root.place(source.path(), (int) first.getLineNumber()));
            message.append(source.excerpt((int) first.getPosition(), MOST_SOURCE_COLUMNS));
        }
        if (errors.size() > 1) {
            message.append("\n(the first of ").append(errors.size()).append(" errors)");
        }
        boolean unknownName = UNKNOWN_NAME_CODES.matcher(first.getCode()).find();
        Failure.Kind kind = unknownName ? Failure.Kind.UNKNOWN_NAME : Failure.Kind.COMPILE_ERROR;
        return Failure.of(kind, message.toString(), places);
    }
}
