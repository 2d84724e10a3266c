package dev.poolcraft.kata.syntax;

import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.TypeDeclaration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds and removes imports, each written as what stands between {@code import} and the semicolon. */
public final class Imports {
    private static final String STATIC = "static ";
    private static final Comparator<String> STATIC_FIRST = Comparator.<String, Boolean>comparing(
                    name -> !name.startsWith(STATIC))
            .thenComparing(Comparator.naturalOrder());
    private static final Pattern SPACE_TO_LINE_END = Pattern.compile("[ \\t]*\\R");
    private static final Pattern JAVADOC_REFERENCE =
            Pattern.compile("(?:\\{@link(?:plain)?|\\{@value|@see|@throws)[\\s*]+([\\w.]*(?:#\\w+(?:\\([^)]*\\))?)?)");

    private Imports() {}

    public static List<String> of(JavaFile file) {
        return file.unit().getImports().stream().map(Imports::nameOf).toList();
    }

    private static String nameOf(ImportDeclaration declaration) {
        return (declaration.isStatic() ? STATIC : "")
                + declaration.getNameAsString()
                + (declaration.isAsterisk() ? ".*" : "");
    }

    public static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    public static String qualifiedName(String name) {
        return name.replace(STATIC, "");
    }

    /** Adds the import where a formatter would sort it, unless it is there. */
    public static JavaFile add(JavaFile file, String name) {
        return add(file, name, file.lineEnd(), file);
    }

    /** Adds an import of {@code origin}. It keeps the line end that it has there, so that an undo restores every byte. */
    public static JavaFile copy(String name, JavaFile origin, JavaFile file) {
        List<ImportDeclaration> imports = origin.unit().getImports();
        int index = of(origin).indexOf(name);
        int before = index == 0 || continuesGroup(imports, index) ? index : index - 1;
        Matcher lineEnd = SPACE_TO_LINE_END.matcher(origin.text());
        return lineEnd.find(origin.span(imports.get(before)).end())
                ? add(file, name, lineEnd.group(), origin)
                : add(file, name);
    }

    private static boolean continuesGroup(List<ImportDeclaration> imports, int index) {
        return index + 1 < imports.size()
                && imports.get(index + 1).isStatic() == imports.get(index).isStatic();
    }

    private static JavaFile add(JavaFile file, String name, String lineEnd, JavaFile origin) {
        if (of(file).contains(name)) {
            return file;
        }
        String line = "import " + name + ";";
        List<ImportDeclaration> imports = file.unit().getImports();
        List<ImportDeclaration> earlier = imports.stream()
                .filter(other -> STATIC_FIRST.compare(nameOf(other), name) < 0)
                .toList();
        ImportDeclaration next = earlier.size() < imports.size() ? imports.get(earlier.size()) : null;
        if (next != null && next.isStatic() == name.startsWith(STATIC)) {
            return file.replacing(Span.at(file.span(next).start()), line + lineEnd, origin);
        }
        if (!earlier.isEmpty()) {
            ImportDeclaration previous = earlier.get(earlier.size() - 1);
            String separator = lineEnd.repeat(previous.isStatic() == name.startsWith(STATIC) ? 1 : 2);
            return file.replacing(endOf(file, previous), separator + line, origin);
        }
        return file.unit()
                .getPackageDeclaration()
                .map(declared -> file.replacing(endOf(file, declared), "\n\n" + line))
                .orElseGet(() -> file.replacing(
                        Span.at(file.span(file.unit().getChildNodes().get(0)).start()), line + "\n\n"));
    }

    private static Span endOf(JavaFile file, Node declaration) {
        return Span.at(file.endWithTrailingComments(
                declaration.getTokenRange().orElseThrow().getEnd()));
    }

    /** Removes those of the {@code removable} imports that {@code before} used and {@code after} does not. */
    public static JavaFile removeOrphaned(JavaFile before, JavaFile after, Predicate<String> removable) {
        Set<String> orphaned = namesUsed(before);
        orphaned.removeAll(namesUsed(after));
        JavaFile result = after;
        for (String name : of(after)) {
            if (orphaned.contains(simpleName(name)) && removable.test(name)) {
                result = remove(result, name);
            }
        }
        return result;
    }

    public static JavaFile remove(JavaFile file, String name) {
        List<ImportDeclaration> imports = file.unit().getImports();
        int index = of(file).indexOf(name);
        Span span = file.span(imports.get(index));
        String before = file.text().substring(0, span.start());
        String after = file.text().substring(span.end());
        // Take the line break that ties it to its group, so that the blank lines between groups stay.
        if (continuesGroup(imports, index)) {
            return file.withText(before + after.stripLeading());
        }
        return file.withText(before.stripTrailing() + after);
    }

    /** The simple names that the file's code and Javadoc links use. */
    public static Set<String> namesUsed(JavaFile file) {
        Set<String> names = new HashSet<>();
        for (TypeDeclaration<?> type : file.unit().getTypes()) {
            names.addAll(Tokens.of(file.span(type).of(file.text())).words());
        }
        names.addAll(namesLinked(file.text()));
        return names;
    }

    private static List<String> namesLinked(String text) {
        return JAVADOC_REFERENCE
                .matcher(text)
                .results()
                .flatMap(reference -> Pattern.compile("\\W+").splitAsStream(reference.group(1)))
                .toList();
    }
}
