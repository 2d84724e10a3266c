package dev.poolcraft.kata.export;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.palantir.javaformat.java.Main;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.jvm.ChildJvm;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Span;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes a planted bug look like the code around it. A comment can describe the very line that the bug removed, and one
 * method without comments would stand out too, so every method loses them. Then all is formatted alike.
 */
final class UniformStyle {
    /** The formatter uses javac's own parser, which is why it needs a JVM of its own. */
    private static final List<String> JAVAC_ACCESS = Stream.of("api", "code", "file", "main", "parser", "tree", "util")
            .map(name -> "--add-exports=jdk.compiler/com.sun.tools.javac." + name + "=ALL-UNNAMED")
            .toList();

    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private UniformStyle() {}

    static Sources of(Sources layers) throws IOException, InterruptedException {
        try (TempDirectory scratch = TempDirectory.create()) {
            List<String> arguments =
                    new ArrayList<>(List.of("--palantir", "--skip-reflowing-long-strings", "--replace"));
            for (SourceFile file : layers.files()) {
                Path copy = scratch.path().resolve(file.path());
                Files.createDirectories(copy.getParent());
                Files.writeString(copy, withoutBodyComments(file.parse()).text());
                arguments.add(copy.toString());
            }
            StringWriter said = new StringWriter();
            if (ChildJvm.runMain(
                            JAVAC_ACCESS, List.of(), Main.class.getName(), arguments, TIME_LIMIT, new PrintWriter(said))
                    != 0) {
                throw new UserError("The code with the bug could not be formatted:\n" + said);
            }
            return new Sources(layers.files().stream()
                    .map(file -> file.withText(TextFiles.read(scratch.path().resolve(file.path()))))
                    .toList());
        }
    }

    /** The lines that the comments had to themselves go too. The Javadoc and notes between methods stay. */
    private static JavaFile withoutBodyComments(JavaFile file) {
        Map<Span, String> comments = new HashMap<>();
        for (BlockStmt body : file.unit().findAll(BlockStmt.class)) {
            int endOfPrevious = 0;
            for (JavaToken token : body.getTokenRange().orElseThrow()) {
                if (token.getCategory().isComment()) {
                    comments.put(new Span(endOfPrevious, file.span(token).end()), " ");
                }
                if (!token.getCategory().isWhitespace()) {
                    endOfPrevious = file.span(token).end();
                }
            }
        }
        return file.replacing(comments);
    }
}
