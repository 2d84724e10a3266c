package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.testkit.OwnCode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the last exception that a layer both threw and caught. When a test then hangs, that is often the cause: the
 * line that should have woken a thread threw instead. Public because the layers call it.
 */
public final class CaughtExceptions {
    private record Catch(Throwable thrown, Throwable where) {}

    private static volatile @Nullable Catch last;

    private CaughtExceptions() {}

    public static void note(Throwable thrown) {
        // An error such as a stack overflow leaves no room to do more, and a test's own exceptions are meant.
        // A test that gives up interrupts its threads, so an InterruptedException may be the result of the hang.
        if (thrown instanceof Exception
                && !(thrown instanceof InterruptedException)
                && OwnCode.innermost(thrown.getStackTrace())
                        .filter(frame -> !frame.getClassName().matches(".*Test(\\$.*)?"))
                        .isPresent()) {
            last = new Catch(thrown, new Throwable());
        }
    }

    static void forget() {
        last = null;
    }

    /** The failure's message, with a sentence on what was caught if the failure is a hang. */
    static String addedTo(Failure failure) {
        Catch caught = last;
        boolean hangs = failure.kind() == Failure.Kind.TIME_LIMIT
                || failure.message().matches("(?s)The test (is stuck|did not finish).*");
        if (caught == null || !hangs) {
            return failure.message();
        }
        return failure.message() + "\nEarlier, " + lineOf(caught.thrown()) + " threw "
                + Explanation.describe(caught.thrown()) + ",\nand the catch at "
                + lineOf(caught.where()) + " caught it.";
    }

    private static String lineOf(Throwable thrown) {
        Optional<StackTraceElement> frame = OwnCode.innermost(thrown.getStackTrace());
        return frame.map(found -> found.getFileName() + ":" + found.getLineNumber())
                .orElse("the code");
    }
}
