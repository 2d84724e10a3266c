package dev.poolcraft.kata.syntax;

import com.github.javaparser.JavaParser;
import com.github.javaparser.JavaToken;
import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Problem;
import com.github.javaparser.TokenRange;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.UserError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A source file's text together with where its parts are. */
public final class JavaFile {
    private static final Pattern INDENT = Pattern.compile("[ \\t]*");

    private final String name;
    private final String text;
    private final CompilationUnit unit;
    private final LineIndex lines;
    private final List<Member> members = new ArrayList<>();

    /** @throws UserError naming the line, if the text does not parse */
    public JavaFile(String name, String text) {
        this.name = name;
        this.text = text;
        this.unit = parse(name, text);
        this.lines = new LineIndex(text);
        unit.getTypes().forEach(type -> collect("", type));
    }

    private static CompilationUnit parse(String name, String text) {
        ParserConfiguration configuration =
                new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_17);
        // These attach comments to nodes and apply rules that javac checks anyway. They take longer than the parsing.
        configuration.getProcessors().clear();
        ParseResult<CompilationUnit> result = new JavaParser(configuration).parse(text);
        if (result.isSuccessful()) {
            return result.getResult().orElseThrow();
        }
        Problem problem = result.getProblem(0);
        String reason = problem.getMessage().replaceFirst("(?s), expected one of.*", "");
        throw new UserError(
                name + lineOf(problem).map(line -> ":" + line).orElse("") + " does not parse as Java: " + reason);
    }

    /** A syntax error's own location is the last token that made sense. A lexical error's message has the line. */
    private static Optional<Integer> lineOf(Problem problem) {
        if (problem.getCause().orElse(null) instanceof ParseException syntax && syntax.currentToken != null) {
            return Optional.of(syntax.currentToken.next.beginLine);
        }
        return problem.getLocation()
                .map(TokenRange::getBegin)
                .flatMap(JavaToken::getRange)
                .map(range -> range.begin.line);
    }

    private void collect(String owner, BodyDeclaration<?> declaration) {
        Member member = new Member(this, owner, declaration);
        members.add(member);
        if (declaration instanceof TypeDeclaration<?> type) {
            type.getMembers().forEach(child -> collect(member.typeName(), child));
        }
    }

    public JavaFile withText(String newText) {
        return newText.equals(text) ? this : new JavaFile(name, newText);
    }

    public JavaFile replacing(Span span, String replacement) {
        return replacing(Map.of(span, withOwnLineEnds(replacement)));
    }

    /**
     * The same, for text from another version of this file. Its line ends, which may be mixed, stay as they are, unless
     * one of the two versions has been converted.
     */
    JavaFile replacing(Span span, String replacement, JavaFile origin) {
        return origin.lineEnd().equals(lineEnd()) ? replacing(Map.of(span, replacement)) : replacing(span, replacement);
    }

    /** Makes all the replacements, exactly as they are given. Their spans are this text's, and must not overlap. */
    public JavaFile replacing(Map<Span, String> replacements) {
        StringBuilder result = new StringBuilder(text);
        // From the end backwards, so that none moves the span of the next.
        replacements.keySet().stream()
                .sorted(Comparator.comparingInt(Span::start).reversed())
                .forEach(span -> result.replace(span.start(), span.end(), replacements.get(span)));
        return withText(result.toString());
    }

    /** Puts a part of another version of this file in {@code place}, indented as this file is. */
    public JavaFile copying(JavaFile origin, Span part, Span place) {
        String from = origin.indentUnit();
        String to = indentUnit();
        String reindented = Pattern.compile("(?<=[\r\n])(?:" + from + ")+")
                .matcher(part.of(origin.text))
                .replaceAll(indent -> to.repeat(indent.group().length() / from.length()));
        return replacing(place, reindented, origin);
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public CompilationUnit unit() {
        return unit;
    }

    /** Every named type, nested ones too, and their members, in source order. */
    public List<Member> members() {
        return members;
    }

    public Optional<Member> type(String typeName) {
        return members.stream()
                .filter(member -> member.isType() && member.typeName().equals(typeName))
                .findFirst();
    }

    /** This file's version of a member of another version of the file. */
    public Optional<Member> versionOf(Member other) {
        return members.stream()
                .filter(member -> member.key().equals(other.key()))
                .findFirst();
    }

    public boolean declares(String simpleName) {
        return members.stream().anyMatch(member -> member.names().contains(simpleName));
    }

    /** More than one if the gap names no parameter types and the method is overloaded. */
    public List<Member> matching(GapMethod gap) {
        return members.stream()
                .filter(member -> member.owner().equals(gap.type())
                        && member.name().equals(gap.method())
                        && member.body().isPresent())
                .filter(member ->
                        gap.parameterTypes() == null || member.parameterTypes().equals(gap.parameterTypes()))
                .toList();
    }

    public Span span(Node node) {
        return lines.span(node.getRange().orElseThrow());
    }

    public Span span(JavaToken token) {
        return lines.span(token.getRange().orElseThrow());
    }

    /** The white space that starts the node's first line. */
    String indentOf(Node node) {
        Matcher indent =
                INDENT.matcher(text).region(lines.startOf(node.getBegin().orElseThrow().line), text.length());
        return indent.lookingAt() ? indent.group() : "";
    }

    /** One level of this file's indentation. */
    private String indentUnit() {
        return members.stream()
                .map(Member::indent)
                .filter(indent -> !indent.isEmpty())
                .findFirst()
                .orElse(Member.INDENT);
    }

    /** The offset just past the token and any comments that follow it on its line. */
    int endWithTrailingComments(JavaToken token) {
        JavaToken last = token;
        for (JavaToken next = token.getNextToken().orElse(null);
                next != null
                        && next.getCategory().isWhitespaceOrComment()
                        && !next.getCategory().isEndOfLine();
                next = next.getNextToken().orElse(null)) {
            if (next.getCategory().isComment()) {
                last = next;
            }
        }
        return span(last).end();
    }

    public String withOwnLineEnds(String addition) {
        return LineIndex.LINE_END.matcher(addition).replaceAll(lineEnd());
    }

    /** The file's first line end, which new lines get. */
    String lineEnd() {
        Matcher first = LineIndex.LINE_END.matcher(text);
        return first.find() ? first.group() : "\n";
    }
}
