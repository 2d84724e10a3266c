package dev.poolcraft.race.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.race.run.Fiber;
import dev.poolcraft.race.trace.Action;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Called by rewritten code for the sake of the trace alone. During a search they do nothing. */
public final class TraceHooks {

    private static final PrintStream SILENT = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8) {
        // Encoding the text only to drop it would slow a search down.
        @Override
        public void println(@Nullable String line) {}
    };

    private TraceHooks() {}

    /** At the start of each line of the code under test. */
    public static void line(String instruction) {
        addNonStep(Action.RUN_LINE, "", instruction);
    }

    /** After the code under test has called one of its own methods that returns a boolean. */
    public static void answered(boolean answer, String method) {
        if (Fiber.traced() != null) {
            addNonStep(Action.GET_ANSWER, method + "() -> " + answer, method);
        }
    }

    /** At the start of each method of the scenario. */
    public static void entered(String instruction) {
        addNonStep(Action.CALL_TEST_METHOD, "", instruction);
    }

    /** At the top of each {@code catch} in the code under test. */
    public static void caught(Throwable thrown) {
        if (Fiber.traced() != null) {
            addNonStep(Action.CATCH, "catches " + Values.describe(thrown), thrown.getClass());
        }
    }

    private static void addNonStep(Action action, String words, Object instruction) {
        Fiber fiber = Fiber.traced();
        if (fiber != null) {
            fiber.run.trace.addNonStep(fiber, action, words, instruction);
        }
    }

    /** Stands in for {@code System.out} and {@code System.err}, so that only the reported schedule prints. */
    public static PrintStream stream(PrintStream real) {
        if (Fiber.traced() == null) {
            return SILENT;
        }
        return new PrintStream(real, true, UTF_8) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                String text = new String(bytes, offset, length, UTF_8);
                real.print(text);
                text.strip()
                        .lines()
                        .findFirst()
                        .ifPresent(line -> addNonStep(Action.PRINT, "prints " + line, Action.PRINT));
            }
        };
    }

    public static void printStackTrace(Throwable thrown) {
        if (Fiber.traced() != null) {
            thrown.printStackTrace(System.err);
        }
    }

    /** Before the condition of a promise is worked out. */
    public static void promiseBegins() {
        Fiber fiber = Fiber.traced();
        if (fiber != null) {
            fiber.run.trace.forgetSeen(fiber);
        }
    }

    /** Before a lambda that may be an invariant's condition, or only a part of a promise's. */
    public static void conditionBegins() {
        Fiber fiber = Fiber.traced();
        if (fiber != null && fiber.observer) {
            fiber.run.trace.forgetSeen(fiber);
        }
    }

    /** After such a condition has read a variable or called a method. The next three do the same for primitives. */
    public static void saw(@Nullable Object value, String name) {
        Fiber fiber = Fiber.traced();
        if (fiber != null && isTelling(value)) {
            fiber.run.trace.saw(fiber, name, Values.content(value));
        }
    }

    private static boolean isTelling(@Nullable Object value) {
        return value == null
                || value instanceof Boolean
                || value instanceof Enum
                || value instanceof Throwable
                || value instanceof String
                || Values.hasContent(value);
    }

    public static void sawBoolean(boolean value, String name) {
        if (Fiber.traced() != null) {
            saw(value, name);
        }
    }

    public static void sawInt(int value, String name) {
        if (Fiber.traced() != null) {
            saw(value, name);
        }
    }

    public static void sawLong(long value, String name) {
        if (Fiber.traced() != null) {
            saw(value, name);
        }
    }
}
