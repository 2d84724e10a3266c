package dev.poolcraft.kata.lesson;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.commonmark.node.FencedCodeBlock;

/** Compiles the worked examples straight from the lessons, so that no second copy of them has to be kept in step. */
final class ExampleCheck {
    /** All on one line with the package, so that the compiler's line numbers stay those of the example. */
    private static final String IMPORTS = "import java.util.*; import java.util.function.*;"
            + " import java.util.concurrent.*; import java.util.concurrent.atomic.*;"
            + " import java.util.concurrent.locks.*; ";

    private static final List<String> OPTIONS = List.of("--release", "17", "-proc:none");

    private final List<Example> examples = new ArrayList<>();

    /** Takes each block of Java in the lesson, which problems will call by that name. */
    void add(String name, Block lesson) {
        String title = "Example";
        for (Block block : lesson.children()) {
            title = block.exampleTitle().orElse(title);
            if (block.node() instanceof FencedCodeBlock code && code.getInfo().equals("java")) {
                // Each example has a package to itself, so that two may use the same class name.
                String text = "package example" + examples.size() + "; " + IMPORTS + code.getLiteral();
                examples.add(new Example(name, block.line(), title, text));
            }
        }
    }

    /** A line for each compile error, which names the lesson and the line in it. */
    List<String> problems() {
        if (examples.isEmpty()) {
            return List.of();
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(Writer.nullWriter(), null, diagnostics, OPTIONS, null, examples);
        try {
            task.analyze();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(ExampleCheck::describe)
                .toList();
    }

    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        String message = error.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
        return error.getSource() instanceof Example example
                ? "%s:%d: \"%s\" does not compile: %s"
                        .formatted(example.lesson, example.fenceLine + error.getLineNumber(), example.title, message)
                : message;
    }

    private static final class Example extends SimpleJavaFileObject {
        private final String lesson;
        private final int fenceLine;
        private final String title;
        private final String text;

        Example(String lesson, int fenceLine, String title, String text) {
            super(URI.create("example:/Example.java"), Kind.SOURCE);
            this.lesson = lesson;
            this.fenceLine = fenceLine;
            this.title = title;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }
}
