package dev.poolcraft.kata.advice;

import static dev.poolcraft.kata.advice.Nodes.ancestors;
import static dev.poolcraft.kata.advice.Nodes.callsIn;
import static dev.poolcraft.kata.advice.Nodes.isBefore;
import static dev.poolcraft.kata.advice.Nodes.loopAround;
import static dev.poolcraft.kata.advice.Nodes.receiverOf;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.WhileStmt;
import dev.poolcraft.kata.advice.UsualMistake.Finding;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Mistakes in what a method leaves behind: a lock that is still held, or an interrupt that is forgotten. */
final class CleanUpRules {
    /** Calls that may be interrupted, and calls of code that is somebody else's. */
    private static final String MAY_THROW = "await|awaitNanos|sleep|run|call|requireNonNull";

    private static final String RECORDS_NOTHING = "print.*|getMessage|toString|currentThread|interrupted|isInterrupted";

    private CleanUpRules() {}

    static Stream<Finding> locksWithoutFinally(Method method) {
        return method.calls("lock|lockInterruptibly")
                .filter(lock -> !method.name().toLowerCase(Locale.ROOT).contains("lock"))
                .flatMap(lock -> leak(lock, method).stream());
    }

    private static Optional<Finding> leak(MethodCallExpr lock, Method method) {
        String name = receiverOf(lock);
        List<MethodCallExpr> unlocks = method.calls("unlock")
                .filter(unlock -> receiverOf(unlock).equals(name))
                .toList();
        boolean helperUnlocks = method.methodsOfFile()
                .anyMatch(helper -> method.uses(helper)
                        && helper.calls("unlock").findAny().isPresent()
                        && helper.calls("lock.*").findAny().isEmpty());
        if (helperUnlocks || unlocks.stream().anyMatch(CleanUpRules::isInFinallyOrCatch)) {
            return Optional.empty();
        }
        String cure = " Follow lock() with a try block, and unlock in its finally.";
        Optional<MethodCallExpr> last = unlocks.stream().reduce((earlier, later) -> later);
        if (last.isEmpty()) {
            return Optional.of(
                    new Finding(lock, "This lock is never given back, so the next thread waits for ever." + cure));
        }
        return Stream.<Node>concat(
                        method.all(Statement.class)
                                .filter(exit -> exit.isReturnStmt() || exit.isThrowStmt())
                                .filter(exit -> unlocks.stream().noneMatch(unlock -> leadsTo(unlock, lock, exit))),
                        method.calls(MAY_THROW)
                                .filter(call -> unlocks.stream().noneMatch(unlock -> leadsTo(unlock, lock, call))))
                .filter(exit -> isBefore(lock, exit))
                .filter(exit -> isBefore(exit, last.get()))
                .findFirst()
                .map(exit -> new Finding(
                        lock,
                        "Line %d can leave the method with this lock still held, and then the next thread waits for ever.%s"
                                .formatted(method.placeOf(exit).line(), cure)));
    }

    /** Whether the unlock stands between the two, in a block that the exit is in too. */
    private static boolean leadsTo(MethodCallExpr unlock, Node lock, Node exit) {
        return isBefore(lock, unlock)
                && isBefore(unlock, exit)
                && ancestors(unlock, BlockStmt.class).limit(1).anyMatch(block -> block.isAncestorOf(exit));
    }

    private static boolean isInFinallyOrCatch(Node part) {
        return ancestors(part, TryStmt.class)
                .anyMatch(attempt -> !attempt.getTryBlock().isAncestorOf(part));
    }

    static Stream<Finding> swallowedInterrupts(Method method) {
        return method.all(CatchClause.class)
                .filter(clause -> catchesAnInterrupt(clause, method) && recordsNothing(clause))
                .filter(clause -> !mayTellItsCaller(clause, method))
                .filter(clause -> method.calls("interrupt").noneMatch(call -> isBefore(clause, call)))
                .map(clause -> new Finding(
                        clause,
                        "This swallows the interrupt: the exception has cleared the thread's flag, so nobody else"
                                + " will learn of it. "
                                + (method.throwsInterruptedException()
                                        ? "Let the exception go to your caller."
                                        : "Set the flag again with Thread.currentThread().interrupt().")));
    }

    /** A helper can report the interrupt in its result, and leave the flag to a caller in the same file. */
    private static boolean mayTellItsCaller(CatchClause clause, Method method) {
        return !method.node().isPublic()
                && clause.findAll(ReturnStmt.class).stream()
                        .anyMatch(exit -> exit.getExpression().isPresent());
    }

    static Stream<Finding> loopsWithTheFlagSet(Method method) {
        return method.all(CatchClause.class)
                .filter(clause -> catchesAnInterrupt(clause, method)
                        && loopAround(clause).filter(CleanUpRules::hasNoWayOut).isPresent())
                .flatMap(clause -> callsIn(clause, "interrupt"))
                .map(call -> new Finding(
                        call,
                        "This sets the flag again, but the loop goes on. With the flag set, the next sleep or wait"
                                + " throws at once, and so on for ever. Leave the loop too."));
    }

    private static boolean hasNoWayOut(Statement loop) {
        return loop instanceof WhileStmt endless
                && endless.getCondition().isBooleanLiteralExpr()
                && loop.findAll(
                                Statement.class,
                                exit -> exit.isReturnStmt() || exit.isBreakStmt() || exit.isThrowStmt())
                        .isEmpty();
    }

    /** An idle worker rightly ignores an interrupt of its wait for a task, so a queue's methods do not count by themselves. */
    private static boolean catchesAnInterrupt(CatchClause clause, Method method) {
        TryStmt attempt = ancestors(clause, TryStmt.class).findFirst().orElseThrow();
        String waits = "sleep|wait|await|awaitNanos|awaitTermination|join"
                + (method.throwsInterruptedException() ? "|get|take|poll" : "");
        boolean mayBeInterrupted =
                callsIn(attempt.getTryBlock(), waits).findAny().isPresent();
        if (namesTheInterrupt(clause)) {
            return mayBeInterrupted || method.throwsInterruptedException();
        }
        return mayBeInterrupted
                && clause.getParameter().getTypeAsString().matches("Exception|Throwable")
                && attempt.getCatchClauses().stream().noneMatch(CleanUpRules::namesTheInterrupt);
    }

    private static boolean namesTheInterrupt(CatchClause clause) {
        return clause.getParameter().getTypeAsString().contains("InterruptedException");
    }

    private static boolean recordsNothing(CatchClause clause) {
        return clause.findAll(ThrowStmt.class).isEmpty()
                && clause.findAll(AssignExpr.class).isEmpty()
                && callsIn(clause, ".*").allMatch(call -> call.getNameAsString().matches(RECORDS_NOTHING));
    }
}
