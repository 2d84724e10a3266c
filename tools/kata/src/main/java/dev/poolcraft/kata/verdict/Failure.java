package dev.poolcraft.kata.verdict;

import dev.poolcraft.race.report.RaceReport;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The first thing that went wrong.
 *
 * @param test the test that was running, if one was
 * @param places innermost first, with no frames of the JDK or a library
 * @param output the start of what that test printed
 * @param trace the schedule that failed, if a race test found one; the message is then its report
 */
public record Failure(
        Kind kind,
        @Nullable String test,
        String message,
        List<Place> places,
        String output,
        @Nullable RaceTrace trace) {
    public Failure(Kind kind, @Nullable String test, String message, List<Place> places, String output) {
        this(kind, test, message, places, output, null);
    }

    public enum Kind {
        OPEN_GAP,
        TEST_FAILED,
        SKIPPED,
        COMPILE_ERROR,
        /** A compile error of the sort that renaming or deleting something causes. */
        UNKNOWN_NAME,
        /** A submission, or one of its katas, is missing or cannot be read. */
        NOT_GRADED,
        TIME_LIMIT,
        OUT_OF_MEMORY,
        OUTPUT_FLOOD,
        THREAD_FLOOD,
        EXITED
    }

    /** A failure that belongs to no one test or line. */
    public static Failure of(Kind kind, String message) {
        return of(kind, message, List.of());
    }

    public static Failure of(Kind kind, String message, List<Place> places) {
        return new Failure(kind, null, message, places, "");
    }

    public boolean isCompileError() {
        return kind == Kind.COMPILE_ERROR || kind == Kind.UNKNOWN_NAME;
    }

    /** A race's report names its own lines, so of its places only those in the test are worth adding. */
    public List<Place> placesToShow() {
        return places.stream().filter(place -> trace == null || place.inTest()).toList();
    }

    /** This failure with the report of the given trace, in at most so many lines. */
    public Failure reporting(RaceTrace newTrace, int lines) {
        return new Failure(kind, test, RaceReport.of(newTrace, lines), places, output, newTrace);
    }

    /** This failure with its trace changed and reported again, if it has one. */
    public Failure withTrace(UnaryOperator<RaceTrace> change) {
        return trace == null ? this : reporting(change.apply(trace), RaceReport.HEIGHT);
    }

    /** This failure with its report, but without the trace behind it. */
    public Failure withoutTrace() {
        return new Failure(kind, test, message, places, output);
    }

    /** Whether a test ran and found fault, as opposed to no test having run. */
    public boolean isFoundByTest() {
        return switch (kind) {
            case COMPILE_ERROR, UNKNOWN_NAME, SKIPPED, NOT_GRADED -> false;
            default -> true;
        };
    }
}
