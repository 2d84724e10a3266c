package dev.poolcraft.internal.observation;

import static java.util.concurrent.TimeUnit.MINUTES;

import dev.poolcraft.Failure;
import dev.poolcraft.executor.internal.GuardedBy;
import dev.poolcraft.executor.internal.Text;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.System.Logger.Level;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes failures to the log. An outage fails every task, so it limits the rate of its lines. */
public final class FailureLog {
    private static final int LINES_A_MINUTE = 10;

    private final LongSupplier nanoClock;

    @GuardedBy("this")
    private final Map<Failure.Kind, Window> windows = new EnumMap<>(Failure.Kind.class);

    public FailureLog(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    /** Returns the library's logger. Not a constant, so that a pool in which nothing fails starts no logging system. */
    public static System.Logger logger() {
        return System.getLogger("dev.poolcraft");
    }

    /** Logs a throwable that has nowhere else to go. Never throws. */
    public static void error(String message, Throwable thrown) {
        try {
            write(Level.ERROR, message, thrown);
        } catch (Throwable unloggable) {
            // The log was the last resort, and the caller has the pool's own work to finish.
        }
    }

    static void write(Level level, String message, @Nullable Throwable thrown) {
        logger().log(level, message, printable(thrown));
    }

    /** Logs the failure, unless its kind has used up its lines or an uncaught exception handler is about to get it. */
    public void log(Failure failure) {
        Failure.Kind kind = failure.kind();
        boolean isError = failure.cause() instanceof Error;
        String note;
        if ((isError && kind.taskThrew()) || kind == Failure.Kind.PERIODIC_STOPPED) {
            note = "";
        } else if (kind == Failure.Kind.UNCAUGHT && failure.submittedFrom().isEmpty()) {
            return;
        } else {
            note = takeLine(kind);
        }
        if (note != null) {
            Level level = isError ? Level.ERROR : levelOf(kind);
            logger().log(level, () -> failure + note + submission(failure), printable(failure.cause()));
        }
    }

    private static Level levelOf(Failure.Kind kind) {
        return kind == Failure.Kind.IN_FUTURE ? Level.INFO : Level.WARNING;
    }

    private static String submission(Failure failure) {
        return failure.submittedFrom().isEmpty()
                ? ""
                : failure.submittedFrom().stream()
                        .map(call -> "\n\tat " + call)
                        .collect(Collectors.joining("", "\nIt was submitted", ""));
    }

    /** Loggers leave out a line whose throwable cannot be printed, so such a one is replaced by its class and stack. */
    private static @Nullable Throwable printable(@Nullable Throwable thrown) {
        if (thrown == null) {
            return null;
        }
        try {
            thrown.printStackTrace(new PrintWriter(Writer.nullWriter()));
            return thrown;
        } catch (RuntimeException | Error unprintable) {
            Throwable standIn = new Throwable(Text.of(thrown) + ", which cannot be printed in full");
            standIn.setStackTrace(thrown.getStackTrace());
            return standIn;
        }
    }

    /** Counts a failure. Returns what to add to its line, or null if its kind has used up this minute's lines. */
    private synchronized @Nullable String takeLine(Failure.Kind kind) {
        long now = nanoClock.getAsLong();
        Window window = windows.get(kind);
        long leftOut = 0;
        if (window == null || now - window.start >= MINUTES.toNanos(1)) {
            leftOut = window == null ? 0 : window.leftOut();
            window = new Window(now);
            windows.put(kind, window);
        }
        window.failures++;
        if (window.failures >= LINES_A_MINUTE) {
            return window.leftOut() == 0 ? " (for up to a minute, more of this kind are only counted)" : null;
        }
        return leftOut > 0 ? " (" + leftOut + " earlier ones of this kind were not logged)" : "";
    }

    /** Says how many lines were left out since it last said so. Never throws. */
    public synchronized void flush(String poolName) {
        try {
            for (Map.Entry<Failure.Kind, Window> each : windows.entrySet()) {
                Failure.Kind kind = each.getKey();
                long leftOut = each.getValue().leftOut();
                if (leftOut > 0) {
                    String line = poolName + ": " + leftOut + " more failures of the kind " + kind + " were not logged";
                    write(levelOf(kind), line, null);
                    each.getValue().failures -= leftOut;
                }
            }
        } catch (Throwable unloggable) {
            // The pool must terminate all the same, and its statistics still have the counts.
        }
    }

    /** The failures of one kind in one minute: a fixed-window rate limit. */
    private static final class Window {
        final long start;
        long failures;

        Window(long start) {
            this.start = start;
        }

        long leftOut() {
            return Math.max(0, failures - LINES_A_MINUTE);
        }
    }
}
