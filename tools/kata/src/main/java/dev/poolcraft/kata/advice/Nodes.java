package dev.poolcraft.kata.advice;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.Statement;
import java.util.Optional;
import java.util.stream.Stream;

/** Questions about parts of a syntax tree that the rules share. */
final class Nodes {

    private Nodes() {}

    /** Those of methods whose names match the regular expression. */
    static Stream<MethodCallExpr> callsIn(Node within, String names) {
        return within.findAll(MethodCallExpr.class).stream()
                .filter(call -> call.getNameAsString().matches(names));
    }

    /** The last name before the method's: {@code ended} in {@code room.ended.signal()}. Empty if there is none. */
    static String receiverOf(MethodCallExpr call) {
        return call.getScope().map(Nodes::nameOf).orElse("");
    }

    static String nameOf(Expression expression) {
        return expression instanceof NodeWithSimpleName<?> named ? named.getNameAsString() : "";
    }

    static Optional<Statement> loopAround(Node part) {
        return ancestors(part, Statement.class)
                .filter(NodeWithBody.class::isInstance)
                .filter(statement -> !statement.isSynchronizedStmt())
                .findFirst();
    }

    /** Innermost first. */
    static <N extends Node> Stream<N> ancestors(Node part, Class<N> type) {
        return part.stream(Node.TreeTraversal.PARENTS).filter(type::isInstance).map(type::cast);
    }

    static boolean isBefore(Node first, Node second) {
        return first.getBegin().orElseThrow().isBefore(second.getBegin().orElseThrow());
    }
}
