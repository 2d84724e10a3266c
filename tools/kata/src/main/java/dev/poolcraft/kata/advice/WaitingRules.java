package dev.poolcraft.kata.advice;

import static dev.poolcraft.kata.advice.Nodes.callsIn;
import static dev.poolcraft.kata.advice.Nodes.loopAround;
import static dev.poolcraft.kata.advice.Nodes.nameOf;
import static dev.poolcraft.kata.advice.Nodes.receiverOf;

import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.poolcraft.kata.advice.UsualMistake.Finding;
import java.util.Map;
import java.util.stream.Stream;

/** Mistakes in waiting for another thread. */
final class WaitingRules {
    private static final String CONDITION = "Condition";
    private static final String REAL_WAIT = "(?i).*(await|wait|take|acquire|join).*|park";
    private static final Map<String, String> CONDITION_METHODS =
            Map.of("wait", "await", "notify", "signal", "notifyAll", "signalAll");

    private WaitingRules() {}

    static Stream<Finding> monitorCalls(Method method) {
        return method.calls("wait|notify|notifyAll")
                .filter(call -> !method.mayHoldMonitor(call))
                .map(call -> new Finding(
                        call,
                        ("%s() belongs to synchronized, and throws \"current thread is not owner\" outside it, even if"
                                        + " you hold a ReentrantLock. With a lock, call %s() on its Condition.")
                                .formatted(call.getName(), CONDITION_METHODS.get(call.getNameAsString()))));
    }

    /** Every call that needs a condition's lock, whether or not it is held. */
    static Stream<Finding> conditionCalls(Method method) {
        return method.calls("await.*|signal.*")
                .filter(call -> method.isCalledOn(call, CONDITION))
                .map(call -> new Finding(
                        call,
                        ("This thread does not hold the lock that made %s, and no other lock will do. Either it is"
                                        + " the wrong condition, or its lock was not taken.")
                                .formatted(receiverOf(call))));
    }

    static Stream<Finding> restartedWaits(Method method) {
        return method.calls("awaitNanos")
                .filter(call -> call.getParentNode().orElseThrow() instanceof ExpressionStmt)
                .filter(call -> loopAround(call)
                        .filter(loop -> isTestedButNeverChanged(call.getArgument(0), loop, method))
                        .isPresent())
                .map(call -> new Finding(
                        call,
                        ("%1$s never shrinks, so each time round the loop waits for the whole time again. awaitNanos"
                                        + " returns the time that is left: store it in %1$s.")
                                .formatted(call.getArgument(0))));
    }

    private static boolean isTestedButNeverChanged(Expression time, Statement loop, Method method) {
        String name = nameOf(time);
        return time.isNameExpr()
                && method.field(time).isEmpty()
                && loop.findAll(AssignExpr.class).stream()
                        .noneMatch(write -> nameOf(write.getTarget()).equals(name))
                && loop.findAll(VariableDeclarator.class).stream()
                        .noneMatch(local -> local.getNameAsString().equals(name))
                && loop.findAll(NameExpr.class, use -> use.equals(time)).size() > 1;
    }

    static Stream<Finding> waitsWithoutLoop(Method method) {
        return method.calls("await.*|wait")
                .filter(call -> method.isCalledOn(call, CONDITION)
                        || call.getNameAsString().equals("wait"))
                .filter(call -> !method.isInLoop(call) && !waitsForItsCaller(call, method))
                .map(call -> new Finding(
                        call,
                        ("This waits once, and then trusts that the wait is over. But %s() can return with no signal, or"
                                        + " after another thread got in first. Wait in a while loop, not an if.")
                                .formatted(call.getName())));
    }

    /** A public helper that is handed a condition leaves the loop to callers that we cannot see. */
    private static boolean waitsForItsCaller(MethodCallExpr call, Method method) {
        return method.node().isPublic()
                && method.node().getParameterByName(receiverOf(call)).isPresent();
    }

    /** Only a method that may be interrupted waits for long. In the others, a brief spin or nap can be right. */
    static Stream<Finding> polls(Method method) {
        if (!method.throwsInterruptedException()) {
            return Stream.empty();
        }
        return method.calls("sleep|parkNanos|yield|onSpinWait")
                .filter(call -> loopAround(call).isPresent() && isPoll(call, method))
                .map(call -> new Finding(
                        call,
                        "This loop pauses and looks again, which is polling: it reacts late and wastes work. Wait"
                                + " until the thread that makes the change wakes you."));
    }

    private static boolean isPoll(MethodCallExpr pause, Method method) {
        boolean waitsNowhere =
                method.calls(REAL_WAIT).allMatch(call -> call.getNameAsString().equals("onSpinWait"));
        return switch (pause.getNameAsString()) {
            case "sleep" ->
                loopAround(pause).stream()
                        .allMatch(loop -> callsIn(loop, REAL_WAIT).findAny().isEmpty());
            // Parking until a deadline is a real wait. Parking for a fixed time is a nap.
            case "parkNanos" ->
                waitsNowhere && pause.getArguments().getLast().stream().allMatch(Expression::isLiteralExpr);
            default -> waitsNowhere && method.calls("park.*").findAny().isEmpty();
        };
    }
}
