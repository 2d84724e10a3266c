package dev.poolcraft.kata.source;

import com.github.javaparser.ast.body.RecordDeclaration;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.course.YamlMap;
import dev.poolcraft.kata.syntax.Imports;
import dev.poolcraft.kata.syntax.JavaFile;
import dev.poolcraft.kata.syntax.Member;
import dev.poolcraft.kata.syntax.Span;
import dev.poolcraft.kata.syntax.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One change that a catalogue entry makes to one class. Parts that the entry leaves out are empty.
 *
 * @param find tokens that occur exactly once in the class's file
 * @param members declarations that replace those of the same name and parameter types, or else are added
 */
public record Edit(String type, List<String> imports, String find, String replace, String members) {

    static Edit read(YamlMap yaml) {
        yaml.allowing("class", "imports", "find", "replace", "members");
        if (!yaml.has("find") && !yaml.has("members")) {
            throw yaml.error("an edit needs 'find' and 'replace', or 'members'");
        }
        boolean replaces = yaml.has("find") || yaml.has("replace");
        return new Edit(
                yaml.text("class"),
                yaml.has("imports") ? yaml.texts("imports") : List.of(),
                replaces ? yaml.text("find") : "",
                replaces ? yaml.text("replace") : "",
                yaml.has("members") ? yaml.text("members") : "");
    }

    JavaFile applyTo(JavaFile original) {
        JavaFile file = find.isEmpty() ? original : replaceFound(original);
        for (Member member : declaredMembers(file)) {
            file = put(member, file);
        }
        for (String name : imports) {
            file = Imports.add(file, name);
        }
        return Imports.removeOrphaned(original, file, name -> true);
    }

    /** Leaves no odd indentation or empty line behind, which would clutter the diff that {@code why} shows. */
    private JavaFile replaceFound(JavaFile file) {
        Span found = onlyOccurrence(file);
        String before = file.text().substring(0, found.start());
        String lineSoFar = before.substring(before.lastIndexOf('\n') + 1);
        Matcher lineEnd = Pattern.compile("[ \\t]*\\R")
                .matcher(file.text())
                .region(found.end(), file.text().length());
        if (replace.isBlank() && lineSoFar.isBlank() && lineEnd.lookingAt()) {
            int start = found.start() - lineSoFar.length();
            boolean afterEmptyLine = file.text().startsWith("\n\n", start - 2);
            boolean endsParagraph = file.text().substring(lineEnd.end()).matches("(?s)(\n| *}).*");
            return file.replacing(new Span(afterEmptyLine && endsParagraph ? start - 1 : start, lineEnd.end()), "");
        }
        return file.replacing(found, indented(replace.strip(), lineSoFar.replaceFirst("\\S.*", "")));
    }

    private static String indented(String code, String indent) {
        return code.replaceAll("\n(?!\n)", "\n" + indent);
    }

    private Span onlyOccurrence(JavaFile file) {
        List<Span> found = Tokens.of(file.text()).occurrencesOf(Tokens.of(find));
        if (found.size() != 1) {
            List<Long> lines = found.stream()
                    .map(span ->
                            file.text().substring(0, span.start() + 1).lines().count())
                    .toList();
            throw new UserError("'find' must match exactly once in " + file.name() + ", but matches "
                    + (found.isEmpty() ? "nowhere" : "on lines " + lines) + ": " + find.strip());
        }
        return found.get(0);
    }

    private List<Member> declaredMembers(JavaFile file) {
        Member target = target(file);
        // Only a record may hold a compact constructor. The brace shares line 1, so errors give the entry's own lines.
        String header = target.node() instanceof RecordDeclaration ? "record %s() {" : "class %s {";
        return new JavaFile("members", header.formatted(target.name()) + members + "\n}")
                .members().stream()
                        .filter(member -> member.owner().equals(target.name()))
                        .toList();
    }

    private JavaFile put(Member member, JavaFile file) {
        Member target = target(file);
        String indent = target.indent() + Member.INDENT;
        String text = indented(member.text(), indent);
        Optional<Member> old = file.members().stream()
                .filter(other -> other.owner().equals(type)
                        && !other.names().isEmpty()
                        && other.signature().equals(member.signature()))
                .findFirst();
        return old.isPresent()
                ? file.replacing(old.get().span(), text)
                : file.replacing(Span.at(target.endOfMembers()), "\n\n" + indent + text);
    }

    private Member target(JavaFile file) {
        return file.type(type).orElseThrow(() -> new UserError(file.name() + " declares no class " + type + "."));
    }
}
