package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.Style;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command starts from. A command returns one of the exit codes, or throws a {@code UserError}. */
abstract class CourseCommand implements Callable<Integer> {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int WRONG_CALL = 2;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    /** Reads the course from disk. */
    final Course course() {
        return Course.at(((Main) spec.root().userObject()).root());
    }

    final PrintWriter out() {
        return spec.commandLine().getOut();
    }

    /** For progress and other text that is not the command's result. */
    final PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Plain without a terminal, and under {@code NO_COLOR}. */
    final Style style() {
        return new Style(spec.commandLine().getColorScheme().ansi());
    }
}
