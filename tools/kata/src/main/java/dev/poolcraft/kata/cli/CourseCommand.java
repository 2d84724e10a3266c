package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.work.Change;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What every command starts from. A command returns one of the exit codes, or throws what {@link Main} explains. */
abstract class CourseCommand implements Callable<Integer> {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int WRONG_CALL = 2;

    /** The help for an argument that selects steps. */
    static final String STEPS =
            "A step (4.6), a kata (04 or its folder), a range (4.2-4.5, 4-7), a list (1.3,4.6) or all.";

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

    final void report(String headline, Change change, String wayBack) {
        out().println(headline);
        change.files().forEach(file -> out().println("  " + file));
        out().println(wayBack);
    }

    /** Plain without a terminal, and under {@code NO_COLOR}. */
    final Style style() {
        return new Style(spec.commandLine().getColorScheme().ansi());
    }
}
