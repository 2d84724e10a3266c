package dev.poolcraft.kata.source;

import com.github.javaparser.ast.CompilationUnit;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Tokens;
import dev.poolcraft.kata.verdict.Place;
import java.nio.file.Path;

/**
 * One source file of a kata's layer, in memory.
 *
 * @param path from the source root, with forward slashes: {@code dev/poolcraft/ctl/Ctl.java}
 */
public record SourceFile(Kata kata, String path, String text) {

    /** Where this file stands in the kata, whether or not it exists there. */
    public Path location() {
        return kata.mainSources().resolve(path);
    }

    String fileName() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public JavaFile parse() {
        return new JavaFile(name(), text);
    }

    /** Parses the text, and throws a {@link UserError} if it is not Java. */
    public CompilationUnit syntaxTree() {
        return parse().unit();
    }

    public Place place(int line) {
        return new Place(name(), line, false);
    }

    private String name() {
        return kata.name() + "/src/main/java/" + path;
    }

    boolean holds(GapMethod gap) {
        return fileName().equals(gap.fileName());
    }

    /** Whether the two differ only in layout and comments. Text that is not made of Java tokens is like no other. */
    public boolean hasSameCodeAs(SourceFile other) {
        try {
            return text.equals(other.text) || Tokens.same(text, other.text);
        } catch (UserError notJava) {
            return false;
        }
    }

    public SourceFile withText(String newText) {
        return new SourceFile(kata, path, newText);
    }
}
