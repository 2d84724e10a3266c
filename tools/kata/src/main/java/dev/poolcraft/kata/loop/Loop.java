package dev.poolcraft.kata.loop;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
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
    public static void start(Course course, Engine engine, PrintWriter out, Style style) throws IOException {
        if (System.console() != null) {
            try (Terminal terminal =
                    TerminalBuilder.builder().system(true).dumb(true).build()) {
                if (!terminal.getType().startsWith(Terminal.TYPE_DUMB)) {
                    watchIn(terminal, new Watch(course, engine, terminal, style));
                    return;
                }
            }
        }
        report(course, engine, style).forEach(out::println);
    }

    private static void watchIn(Terminal terminal, Watch watch) throws IOException {
        Attributes former = terminal.enterRawMode();
        try {
            // Left alone, Ctrl-C would end the JVM with the terminal still in raw mode.
            terminal.handle(Terminal.Signal.INT, signal -> watch.quit());
            watch.run();
        } finally {
            terminal.setAttributes(former);
        }
    }

    private static List<String> report(Course course, Engine engine, Style style) {
        Sources sources = Sources.ofLearner(course);
        Progress progress = new Progress(course, engine);
        StepPage page = new StepPage(course, style);
        for (Check check : Check.of(course, course.steps())) {
            Failure failure = progress.verdict(sources, check).failure();
            if (failure != null) {
                return page.failing(check, failure);
            }
        }
        return page.finished();
    }
}
