package dev.poolcraft.kata.source;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.nodeTypes.NodeWithBlockStmt;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import dev.poolcraft.kata.course.GapMethod;
import java.util.List;
import java.util.Optional;

/** A type, method, constructor, field or initializer in one version of a file. */
final class Member {
    /** One level of indentation in the course's own files. */
    static final String INDENT = "    ";

    private final JavaFile file;
    private final String owner;
    private final BodyDeclaration<?> node;

    /** @param owner {@code Outer.Inner}, or empty for a top-level type */
    Member(JavaFile file, String owner, BodyDeclaration<?> node) {
        this.file = file;
        this.owner = owner;
        this.node = node;
    }

    JavaFile file() {
        return file;
    }

    String owner() {
        return owner;
    }

    BodyDeclaration<?> node() {
        return node;
    }

    /** The names it declares: one, but for a field declaration with several variables, or an initializer. */
    List<String> names() {
        if (node instanceof FieldDeclaration field) {
            return field.getVariables().stream()
                    .map(VariableDeclarator::getNameAsString)
                    .toList();
        }
        return node instanceof NodeWithSimpleName<?> named ? List.of(named.getNameAsString()) : List.of();
    }

    String name() {
        return String.join(",", names());
    }

    /** What identifies it from one version of the file to another. */
    String key() {
        return owner + "#" + signature();
    }

    String signature() {
        return node instanceof CallableDeclaration<?>
                ? name() + "(" + String.join(",", parameterTypes()) + ")"
                : name();
    }

    List<String> parameterTypes() {
        return node instanceof CallableDeclaration<?> callable
                ? callable.getParameters().stream().map(Member::erasure).toList()
                : List.of();
    }

    private static String erasure(Parameter parameter) {
        Type element = parameter.getType().getElementType();
        String name = element instanceof ClassOrInterfaceType named ? named.getNameAsString() : element.asString();
        return name + "[]".repeat(parameter.getType().getArrayLevel()) + (parameter.isVarArgs() ? "..." : "");
    }

    boolean isType() {
        return node instanceof TypeDeclaration<?>;
    }

    String typeName() {
        return owner.isEmpty() ? name() : owner + "." + name();
    }

    boolean isMethod() {
        return node instanceof MethodDeclaration;
    }

    boolean isPrivateMethod() {
        return node instanceof MethodDeclaration method && method.isPrivate();
    }

    boolean is(GapMethod gap) {
        return owner.equals(gap.type())
                && name().equals(gap.method())
                && body().isPresent()
                && (gap.parameterTypes() == null || parameterTypes().equals(gap.parameterTypes()));
    }

    Optional<BlockStmt> body() {
        if (node instanceof MethodDeclaration method) {
            return method.getBody();
        }
        return node instanceof NodeWithBlockStmt<?> withBlock ? Optional.of(withBlock.getBody()) : Optional.empty();
    }

    boolean isConstructor() {
        return body().isPresent() && !isMethod();
    }

    /** The line of its name, which is below any annotations. */
    int line() {
        Node anchor = node instanceof NodeWithSimpleName<?> named ? named.getName() : node;
        return anchor.getBegin().orElseThrow().line;
    }

    int lastLine() {
        return node.getEnd().orElseThrow().line;
    }

    /** From its first annotation or modifier to its last token. */
    Span span() {
        return file.span(node);
    }

    /** What comes before its body. */
    Span headerSpan() {
        return new Span(span().start(), bodySpan().start());
    }

    Span bodySpan() {
        return file.span(body().orElseThrow());
    }

    /** All that goes when it is removed: the blank lines and comments before it, and a comment after it on its line. */
    Span spanWithComments() {
        return new Span(endOfCodeBefore(node.getTokenRange().orElseThrow().getBegin()), end());
    }

    /** Where a member that follows it can be put. */
    int end() {
        return file.endWithTrailingComments(node.getTokenRange().orElseThrow().getEnd());
    }

    /** For a type: where a member can be put after all the others. */
    int endOfMembers() {
        return endOfCodeBefore(node.getTokenRange().orElseThrow().getEnd());
    }

    /** For a type: where a member can be put before all the others. */
    int startOfMembers() {
        return ((TypeDeclaration<?>) node)
                .getMembers()
                .getFirst()
                .map(first ->
                        endOfCodeBefore(first.getTokenRange().orElseThrow().getBegin()))
                .orElseGet(this::endOfMembers);
    }

    private int endOfCodeBefore(JavaToken token) {
        JavaToken before = token;
        do {
            before = before.getPreviousToken().orElse(null);
            if (before == null) {
                return 0;
            }
        } while (before.getCategory().isWhitespaceOrComment());
        return file.endWithTrailingComments(before);
    }

    String text() {
        return span().of(file.text());
    }

    String indent() {
        return file.indentOf(node);
    }
}
