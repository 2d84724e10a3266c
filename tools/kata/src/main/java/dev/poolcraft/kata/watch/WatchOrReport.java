package dev.poolcraft.kata.watch;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.display.StepPage;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.display.Viewport;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** What {@code ./kata} does: it watches in a terminal, and reports once anywhere else. */
public final class WatchOrReport {
    private WatchOrReport() {}

    /** Keeps to {@code track}, or without one follows the learner. */
    @SuppressWarnings("SystemConsoleNull") // Where Java offers a console with no terminal, JLine finds a dumb one.
    public static void start(Course course, @Nullable Kata track, PrintWriter out, Style style) throws IOException {
        if (System.console() != null) {
            try (Terminal terminal =
                    TerminalBuilder.builder().system(true).dumb(true).build()) {
                if (!terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
                    watchIn(terminal, course, track, style);
                    return;
                }
            }
        }
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1))) {
            report(course, Route.of(course, track), engine, style).forEach(out::println);
        }
    }

    private static void watchIn(Terminal terminal, Course course, @Nullable Kata track, Style style)
            throws IOException {
        Attributes former = terminal.enterRawMode();
        try (Engine engine = Engine.open(course)) {
            Watch watch = new Watch(course, track, engine, terminal, style);
            // Left alone, Ctrl-C would end the JVM with the terminal still in raw mode.
            terminal.handle(Terminal.Signal.INT, signal -> watch.quit());
            watch.run();
        } finally {
            terminal.setAttributes(former);
        }
    }

    private static List<String> report(Course course, Route route, Engine engine, Style style) {
        StepPage page = new StepPage(course, route, style);
        Sources sources = Sources.ofLearner(course);
        return new Progress(course, engine)
                .firstFailing(sources, route)
                .map(first -> page.failing(sources, first.check(), first.failure(), Viewport.USUAL))
                .orElseGet(page::finished);
    }
}
