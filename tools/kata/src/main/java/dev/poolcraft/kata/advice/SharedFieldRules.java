package dev.poolcraft.kata.advice;

import static dev.poolcraft.kata.advice.Nodes.isBefore;
import static dev.poolcraft.kata.advice.Nodes.loopAround;
import static dev.poolcraft.kata.advice.Nodes.nameOf;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.WhileStmt;
import dev.poolcraft.kata.advice.UsualMistake.Finding;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Mistakes with fields that several threads use without a lock. */
final class SharedFieldRules {
    private static final String ATOMIC = "Atomic\\w+";
    private static final String ATOMIC_UPDATE = "(?i).*(increment|decrement|add).*";

    /** After one of these a thread may have won the sole right to write. */
    private static final String CLAIM = "(?i).*(compareAnd|getAndSet|cas).*|(move|claim|try)[A-Z].*";

    /** A write of a field of the method's own class: an assignment, an increment or a call on an atomic. */
    private record Write(Expression expression, Expression target, Optional<Expression> value) {
        String name() {
            return nameOf(target);
        }

        boolean isAtomicUpdate() {
            return expression.isMethodCallExpr() && value.isEmpty();
        }
    }

    private SharedFieldRules() {}

    static Stream<Finding> lostUpdates(Method method) {
        return updates(method)
                .filter(write ->
                        !writesSeveralFields(method) && checkOf(write, method).isEmpty())
                .map(write -> new Finding(
                        write.expression(),
                        ("This reads %s and then writes it. A thread that changes it in between has its update lost."
                                        + " Do both in one atomic call, or under a lock.")
                                .formatted(write.name())));
    }

    /** An atomic for each field would not cure this, so it must not be called a lost update. */
    static Stream<Finding> severalUpdates(Method method) {
        return updates(method)
                .filter(write -> writesSeveralFields(method))
                .map(write -> new Finding(
                        write.expression(),
                        "This method changes several fields with no lock held, so another thread can get in between."
                                + " Take one lock here, and in every method that reads them."));
    }

    /** The unguarded writes whose new value comes from the old one. */
    private static Stream<Write> updates(Method method) {
        return unguardedWrites(method)
                .filter(write -> !write.isAtomicUpdate())
                .filter(write -> write.value().stream().allMatch(value -> dependsOn(value, write, method)));
    }

    private static boolean writesSeveralFields(Method method) {
        return unguardedWrites(method).map(Write::name).distinct().count() > 1;
    }

    static Stream<Finding> checksThenActs(Method method) {
        return unguardedWrites(method)
                .filter(write -> isAtomicOrVolatile(write, method))
                .flatMap(write -> checkOf(write, method)
                        .map(check -> new Finding(
                                write.expression(),
                                ("Line %d checks %s, and this line acts on the answer. Another thread can change it in"
                                                + " between. Check and act in one compare-and-set, or under a lock.")
                                        .formatted(method.placeOf(check).line(), write.name())))
                        .stream());
    }

    /** Finds check-then-act by two calls on one object, where the second is trusted to do what the first foretold. */
    static Stream<Finding> looksThenActs(Method method) {
        Stream<Finding> removals = method.calls("remove|poll")
                .filter(act -> act.getParentNode().orElseThrow() instanceof ExpressionStmt && !isInternal(method))
                .flatMap(act ->
                        afterLook("contains|peek", act, method, "Remove first, and go by what that call returns."));
        // When a lock is released its holder alone writes the state, so only acquiring needs a compare-and-set.
        Stream<Finding> acquisitions = method.calls("setState")
                .filter(act -> method.name().startsWith("tryAcquire"))
                .flatMap(act -> afterLook("getState", act, method, "Use compareAndSetState, which does both."));
        return Stream.concat(removals, acquisitions);
    }

    private static Stream<Finding> afterLook(String looks, MethodCallExpr act, Method method, String cure) {
        return method.calls(looks)
                .filter(look -> isBefore(look, act) && look.getScope().equals(act.getScope()))
                .filter(look -> !isGuarded(act, method) && method.calls(CLAIM).noneMatch(claim -> isBefore(claim, act)))
                .map(look -> new Finding(
                        act,
                        "Line %d looks with %s(), and this line acts on the answer. Another thread can get in between. %s"
                                .formatted(method.placeOf(look).line(), look.getName(), cure)));
    }

    /** Finds a plain field that a loop watches, and that only other methods write. */
    static Stream<Finding> missingVolatiles(Method method) {
        if (isInternal(method)) {
            return Stream.empty();
        }
        return conditions(method)
                .filter(condition -> loopAround(condition).isPresent() && !isGuarded(condition, method))
                .flatMap(condition -> condition.findAll(Expression.class).stream())
                .filter(read -> writes(method).noneMatch(write -> write.name().equals(nameOf(read))))
                .flatMap(read -> method
                        .field(read)
                        .filter(field -> !field.isVolatile() && !field.isFinal())
                        .filter(field -> isWrittenElsewhere(nameOf(read), method))
                        .map(field -> new Finding(
                                field,
                                ("The loop at line %d watches %s, which another thread writes. It is a plain field, so"
                                                + " the loop may never see the change. Declare it volatile.")
                                        .formatted(method.placeOf(read).line(), nameOf(read))))
                        .stream());
    }

    private static boolean isWrittenElsewhere(String field, Method method) {
        return method.methodsOfFile()
                .filter(other -> other.node().isMethodDeclaration() && !method.uses(other))
                .flatMap(SharedFieldRules::writes)
                .anyMatch(write -> write.name().equals(field));
    }

    private static Stream<Write> unguardedWrites(Method method) {
        return writes(method)
                .filter(write -> method.node().isMethodDeclaration() && !isGuarded(write.expression(), method))
                .filter(write ->
                        isAtomicOrVolatile(write, method) || (method.node().isPublic() && !isInternal(method)))
                .filter(write -> !mayFollowClaim(write, method));
    }

    private static boolean mayFollowClaim(Write write, Method method) {
        return method.calls(CLAIM).anyMatch(claim -> isBefore(claim, write.expression()))
                || (method.node().isPrivate()
                        && method.callers()
                                .anyMatch(
                                        caller -> caller.calls(CLAIM).findAny().isPresent()));
    }

    private static boolean isGuarded(Node part, Method method) {
        return method.mayHoldLock(part) || method.mayHoldMonitor(part);
    }

    /** The internal classes, such as the ring buffer, leave the locking of their plain fields to their callers. */
    private static boolean isInternal(Method method) {
        return method.file().path().contains("/internal/");
    }

    private static boolean isAtomicOrVolatile(Write write, Method method) {
        return write.expression().isMethodCallExpr()
                || method.field(write.target())
                        .filter(FieldDeclaration::isVolatile)
                        .isPresent();
    }

    /** A write has no value of its own if it is {@code ++}, {@code +=} or the like. */
    private static Stream<Write> writes(Method method) {
        return method.all(Expression.class)
                .flatMap(expression -> asWrite(expression, method).stream())
                .filter(write -> method.field(write.target()).isPresent());
    }

    private static Optional<Write> asWrite(Expression expression, Method method) {
        if (expression instanceof AssignExpr assignment) {
            boolean replaces = assignment.getOperator() == AssignExpr.Operator.ASSIGN;
            return Optional.of(new Write(
                    expression,
                    assignment.getTarget(),
                    Optional.of(assignment.getValue()).filter(value -> replaces)));
        }
        if (expression instanceof UnaryExpr unary
                && unary.getOperator().asString().matches("\\+\\+|--")) {
            return Optional.of(new Write(expression, unary.getExpression(), Optional.empty()));
        }
        if (expression instanceof MethodCallExpr call && method.isCalledOn(call, ATOMIC)) {
            Expression atomic = call.getScope().orElseThrow();
            if (call.getNameAsString().equals("set")) {
                return Optional.of(new Write(call, atomic, call.getArguments().getLast()));
            }
            // Code that uses an update's result may be checking it again.
            if (call.getNameAsString().matches(ATOMIC_UPDATE)
                    && call.getParentNode().orElseThrow() instanceof Statement statement
                    && statement.isExpressionStmt()) {
                return Optional.of(new Write(call, atomic, Optional.empty()));
            }
        }
        return Optional.empty();
    }

    /** The condition that reads the field, and decides whether the write is reached. */
    private static Optional<Expression> checkOf(Write write, Method method) {
        return method.all(IfStmt.class)
                .filter(check -> isBefore(check, write.expression()))
                .filter(check -> check.isAncestorOf(write.expression())
                        || !check.findAll(Statement.class, exit -> exit.isReturnStmt() || exit.isThrowStmt())
                                .isEmpty())
                .map(IfStmt::getCondition)
                .filter(condition -> dependsOn(condition, write, method))
                .findFirst();
    }

    /** Whether the expression reads the written field: itself, or through a local variable or a one-line method. */
    private static boolean dependsOn(Expression expression, Write write, Method method) {
        Set<String> carriers = new HashSet<>(Set.of(write.name()));
        method.methodsOfFile()
                .filter(getter ->
                        getter.all(Statement.class).count() == 2 && mentions(getter.node(), Set.of(write.name())))
                .filter(getter -> getter.calls(CLAIM).findAny().isEmpty())
                .forEach(getter -> carriers.add(getter.name()));
        method.all(VariableDeclarator.class).forEachOrdered(local -> {
            if (local.getInitializer()
                    .filter(value -> mentions(value, carriers))
                    .isPresent()) {
                carriers.add(local.getNameAsString());
            }
        });
        // In "this.size = size", the value is the parameter.
        if (write.target().isFieldAccessExpr()
                && method.node().getParameterByName(write.name()).isPresent()) {
            carriers.remove(write.name());
        }
        return mentions(expression, carriers);
    }

    private static boolean mentions(Node within, Set<String> names) {
        return within.findAll(Expression.class).stream()
                .filter(part -> !(part instanceof MethodCallExpr call)
                        || call.getScope().stream().allMatch(Expression::isThisExpr))
                .anyMatch(part -> names.contains(nameOf(part)));
    }

    private static Stream<Expression> conditions(Method method) {
        return Stream.of(
                        method.all(WhileStmt.class).map(WhileStmt::getCondition),
                        method.all(DoStmt.class).map(DoStmt::getCondition),
                        method.all(IfStmt.class).map(IfStmt::getCondition))
                .flatMap(Function.identity());
    }
}
