package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Failure.Kind;
import dev.poolcraft.race.RaceFailure;
import dev.poolcraft.testkit.Gap;
import dev.poolcraft.testkit.OwnCode;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Puts what a test threw into the words and lines that a learner needs. */
final class Explanation {
    private static final int LONGEST_MESSAGE = 12_000;

    /** AssertJ writes whole stack traces into some of its messages. */
    private static final Pattern FRAME = Pattern.compile(
            "(?m)^\\s*(?:at (?:\\S*/)?(\\S+)\\.[^.\\s]+\\(.*\\)|\\.\\.\\. ?\\(?\\d+ (?:more|remaining).*)$\\R?");

    private Explanation() {}

    static Failure of(Throwable thrown, Build build) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(thrown);
        Throwable root = chain.get(chain.size() - 1);
        if (root instanceof Gap gap) {
            return Failure.of(Kind.OPEN_GAP, "Step " + gap.step() + " is not written yet.", build.places(gap.place()));
        }
        String message = describe(thrown);
        if (!message.contains(describe(root))) {
            message += "\nCaused by " + describe(root);
        }
        Collections.reverse(chain);
        StackTraceElement[] stack = chain.stream()
                .flatMap(link -> Arrays.stream(link.getStackTrace()))
                .toArray(StackTraceElement[]::new);
        if (thrown instanceof RaceFailure race) {
            return new Failure(Kind.TEST_FAILED, null, describe(race), build.places(stack), "", race.trace());
        }
        String shown = FRAME.matcher(StringUtils.abbreviate(message, LONGEST_MESSAGE))
                .replaceAll(frame -> frame.group(1) != null && OwnCode.includes(frame.group(1)) ? "$0" : "");
        return Failure.of(Kind.TEST_FAILED, shown.strip(), build.places(stack));
    }

    static String describe(Throwable thrown) {
        if (thrown instanceof IllegalMonitorStateException) {
            return "IllegalMonitorStateException (only the thread that holds a lock may unlock it, or call await or"
                    + " signal on its conditions; wait and notify need synchronized)";
        }
        if (thrown instanceof StackOverflowError) {
            return "StackOverflowError: a method keeps calling itself, directly or through others.";
        }
        if (thrown.getMessage() == null) {
            return thrown.getClass().getSimpleName();
        }
        return thrown instanceof AssertionError ? thrown.getMessage() : ExceptionUtils.getMessage(thrown);
    }
}
