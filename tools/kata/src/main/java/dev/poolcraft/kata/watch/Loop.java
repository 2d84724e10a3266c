package dev.poolcraft.kata.watch;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.StepPage;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** What {@code ./kata} does: it watches in a terminal, and reports once anywhere else. */
public final class Loop {
    private Loop() {}

    @SuppressWarnings("SystemConsoleNull") // Where Java offers a console with no terminal, JLine finds a dumb one.
    public static void start(Course course, PrintWriter out, Style style) throws IOException {
        if (System.console() != null) {
            try (Terminal terminal =
                    TerminalBuilder.builder().system(true).dumb(true).build()) {
                if (!terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
                    watchIn(terminal, course, style);
                    return;
                }
            }
        }
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1))) {
            report(course, engine, style).forEach(out::println);
        }
    }

    private static void watchIn(Terminal terminal, Course course, Style style) throws IOException {
        Attributes former = terminal.enterRawMode();
        try (Engine engine = Engine.open(course)) {
            Watch watch = new Watch(course, engine, terminal, style);
            // Left alone, Ctrl-C would end the JVM with the terminal still in raw mode.
            terminal.handle(Terminal.Signal.INT, signal -> watch.quit());
            watch.run();
        } finally {
            terminal.setAttributes(former);
        }
    }

    private static List<String> report(Course course, Engine engine, Style style) {
        StepPage page = new StepPage(course, style);
        return new Progress(course, engine)
                .firstFailing(Sources.ofLearner(course))
                .map(first -> page.failing(first.check(), first.failure()))
                .orElseGet(page::finished);
    }
}
