package dev.poolcraft.kata.syntax;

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
import java.util.List;
import java.util.Optional;

/** A type, method, constructor, field or initializer in one version of a file. */
public final class Member {
    /** One level of indentation in the course's own files. */
    public static final String INDENT = "    ";

    private final JavaFile file;
    private final String owner;
    private final BodyDeclaration<?> node;

    /** @param owner {@code Outer.Inner}, or empty for a top-level type */
    Member(JavaFile file, String owner, BodyDeclaration<?> node) {
        this.file = file;
        this.owner = owner;
        this.node = node;
    }

    public JavaFile file() {
        return file;
    }

    public String owner() {
        return owner;
    }

    public BodyDeclaration<?> node() {
        return node;
    }

    /** The names it declares: one, but for a field declaration with several variables, or an initializer. */
    public List<String> names() {
        if (node instanceof FieldDeclaration field) {
            return field.getVariables().stream()
                    .map(VariableDeclarator::getNameAsString)
                    .toList();
        }
        return node instanceof NodeWithSimpleName<?> named ? List.of(named.getNameAsString()) : List.of();
    }

    public String name() {
        return String.join(",", names());
    }

    /** What identifies it from one version of the file to another. */
    public String key() {
        return owner + "#" + signature();
    }

    public String signature() {
        return node instanceof CallableDeclaration<?>
                ? name() + "(" + String.join(",", parameterTypes()) + ")"
                : name();
    }

    public List<String> parameterTypes() {
        return node instanceof CallableDeclaration<?> callable
                ? callable.getParameters().stream().map(Member::erasure).toList()
                : List.of();
    }

    private static String erasure(Parameter parameter) {
        Type element = parameter.getType().getElementType();
        String name = element instanceof ClassOrInterfaceType named ? named.getNameAsString() : element.asString();
        return name + "[]".repeat(parameter.getType().getArrayLevel()) + (parameter.isVarArgs() ? "..." : "");
    }

    public boolean isType() {
        return node instanceof TypeDeclaration<?>;
    }

    public String typeName() {
        return owner.isEmpty() ? name() : owner + "." + name();
    }

    public boolean isMethod() {
        return node instanceof MethodDeclaration;
    }

    public boolean isPrivateMethod() {
        return node instanceof MethodDeclaration method && method.isPrivate();
    }

    public Optional<BlockStmt> body() {
        if (node instanceof MethodDeclaration method) {
            return method.getBody();
        }
        return node instanceof NodeWithBlockStmt<?> withBlock ? Optional.of(withBlock.getBody()) : Optional.empty();
    }

    public boolean isConstructor() {
        return body().isPresent() && !isMethod();
    }

    /** The line of its name, which is below any annotations. */
    public int line() {
        Node anchor = node instanceof NodeWithSimpleName<?> named ? named.getName() : node;
        return anchor.getBegin().orElseThrow().line;
    }

    public int lastLine() {
        return node.getEnd().orElseThrow().line;
    }

    /** From its first annotation or modifier to its last token. */
    public Span span() {
        return file.span(node);
    }

    /** What comes before its body. */
    public Span headerSpan() {
        return new Span(span().start(), bodySpan().start());
    }

    public Span bodySpan() {
        return file.span(body().orElseThrow());
    }

    /** All that goes when it is removed: the blank lines and comments before it, and a comment after it on its line. */
    public Span spanWithComments() {
        return new Span(endOfCodeBefore(node.getTokenRange().orElseThrow().getBegin()), end());
    }

    /** Where a member that follows it can be put. */
    public int end() {
        return file.endWithTrailingComments(node.getTokenRange().orElseThrow().getEnd());
    }

    /** For a type: where a member can be put after all the others. */
    public int endOfMembers() {
        return endOfCodeBefore(node.getTokenRange().orElseThrow().getEnd());
    }

    /** For a type: where a member can be put before all the others. */
    public int startOfMembers() {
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

    public String text() {
        return span().of(file.text());
    }

    public String indent() {
        return file.indentOf(node);
    }
}
