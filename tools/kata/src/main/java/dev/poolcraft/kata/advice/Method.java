package dev.poolcraft.kata.advice;

import static dev.poolcraft.kata.advice.Nodes.ancestors;
import static dev.poolcraft.kata.advice.Nodes.callsIn;
import static dev.poolcraft.kata.advice.Nodes.isBefore;
import static dev.poolcraft.kata.advice.Nodes.loopAround;
import static dev.poolcraft.kata.advice.Nodes.nameOf;
import static dev.poolcraft.kata.advice.Nodes.receiverOf;

import com.github.javaparser.ast.AccessSpecifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithType;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.verdict.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A method or constructor as the learner wrote it, and what its own file tells about it. */
final class Method {
    private static final String TAKES_A_LOCK = "(?i)(?!.*unlock).*lock.*|acquire.*";

    private final SourceFile file;
    private final CallableDeclaration<?> node;

    private Method(SourceFile file, CallableDeclaration<?> node) {
        this.file = file;
        this.node = node;
    }

    /** @throws UserError if the file does not parse */
    static List<Method> allIn(SourceFile file) {
        return file.syntaxTree().findAll(CallableDeclaration.class).stream()
                .map(node -> new Method(file, node))
                .toList();
    }

    SourceFile file() {
        return file;
    }

    CallableDeclaration<?> node() {
        return node;
    }

    String name() {
        return node.getNameAsString();
    }

    /** The class's simple name and the signature, which identify it in another version of the file. */
    String key() {
        return owner().getNameAsString() + "#" + node.getSignature();
    }

    private TypeDeclaration<?> owner() {
        return ancestors(node, TypeDeclaration.class).findFirst().orElseThrow();
    }

    boolean isGapOf(Step step) {
        return step.gaps().stream()
                .anyMatch(gap -> gap.method().equals(name())
                        && gap.type().endsWith(owner().getNameAsString())
                        && (gap.parameterTypes() == null
                                || gap.parameterTypes().size()
                                        == node.getParameters().size()));
    }

    boolean hasSameCodeAs(Method other) {
        return node.equals(other.node);
    }

    boolean contains(int line) {
        return node.getBegin().orElseThrow().line <= line
                && line <= node.getEnd().orElseThrow().line;
    }

    Place placeOf(Node part) {
        return file.place(part.getBegin().orElseThrow().line);
    }

    boolean throwsInterruptedException() {
        return node.isThrown("InterruptedException");
    }

    <N extends Node> Stream<N> all(Class<N> type) {
        return node.findAll(type).stream();
    }

    /** Its calls of methods whose names match the regular expression. */
    Stream<MethodCallExpr> calls(String names) {
        return callsIn(node, names);
    }

    /** Whether it calls a method of that name, or refers to one with {@code ::}. */
    boolean uses(Method other) {
        return usesOf(other).findAny().isPresent();
    }

    private Stream<Expression> usesOf(Method other) {
        return Stream.concat(
                calls(Pattern.quote(other.name())),
                all(MethodReferenceExpr.class)
                        .filter(reference -> reference.getIdentifier().equals(other.name())));
    }

    /** Every method of its file, itself included. */
    Stream<Method> methodsOfFile() {
        return node.findRootNode().findAll(CallableDeclaration.class).stream().map(other -> new Method(file, other));
    }

    /** The field of its own class that the expression names, unless a local variable hides it. */
    Optional<FieldDeclaration> field(Expression expression) {
        String name = nameOf(expression);
        boolean isOwn = expression.isNameExpr()
                ? Stream.concat(all(VariableDeclarator.class), all(Parameter.class))
                        .noneMatch(local -> local.getNameAsString().equals(name))
                : expression.isFieldAccessExpr()
                        && expression.asFieldAccessExpr().getScope().isThisExpr();
        return isOwn ? owner().getFieldByName(name) : Optional.empty();
    }

    /** Whether the file declares something of the receiver's name whose type matches the regular expression. */
    boolean isCalledOn(MethodCallExpr call, String types) {
        String name = receiverOf(call);
        return node.findRootNode().stream()
                .anyMatch(declared -> declared instanceof NodeWithSimpleName<?> named
                        && named.getNameAsString().equals(name)
                        && declared instanceof NodeWithType<?, ?> typed
                        && typed.getTypeAsString().matches("(.*\\.)?(" + types + ")(<.*)?"));
    }

    boolean mayHoldMonitor(Node part) {
        return holdsOnSomePath(part, Method::isSynchronized);
    }

    boolean mayHoldLock(Node part) {
        return holdsOnSomePath(part, (method, at) -> method.followsLock(at) || method.isCalledOnlyFromItsPackage());
    }

    /** Such a caller is part of the same layer, and may have taken a lock for it. */
    private boolean isCalledOnlyFromItsPackage() {
        return node.getAccessSpecifier() == AccessSpecifier.NONE
                && callers().findAny().isEmpty();
    }

    Stream<Method> callers() {
        return methodsOfFile().filter(caller -> caller.uses(this));
    }

    boolean isInLoop(Node part) {
        return holdsOnSomePath(part, (method, at) -> loopAround(at).isPresent() || method.uses(method));
    }

    private boolean isSynchronized(Node part) {
        return (node instanceof MethodDeclaration method && method.isSynchronized())
                || ancestors(part, SynchronizedStmt.class).findAny().isPresent();
    }

    /** A lambda counts too, because the method that it is passed to may run it under a lock. */
    private boolean followsLock(Node part) {
        return calls(TAKES_A_LOCK).anyMatch(call -> isBefore(call, part))
                || ancestors(part, LambdaExpr.class).findAny().isPresent();
    }

    /** Whether the test holds at this part, or at some call in the file that leads to it. */
    private boolean holdsOnSomePath(Node part, BiPredicate<Method, Node> test) {
        return holdsOnSomePath(part, test, new HashSet<>());
    }

    private boolean holdsOnSomePath(Node part, BiPredicate<Method, Node> test, Set<String> visited) {
        return test.test(this, part)
                || (!node.isPublic()
                        && visited.add(key())
                        && callers()
                                .anyMatch(caller -> caller.usesOf(this)
                                        .anyMatch(call -> caller.holdsOnSomePath(call, test, visited))));
    }
}
