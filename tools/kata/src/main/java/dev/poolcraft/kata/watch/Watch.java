package dev.poolcraft.kata.watch;

import dev.poolcraft.kata.advice.ReferenceEdits;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.StepList;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.lesson.Lesson;
import dev.poolcraft.kata.live.SavePoller;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.ui.Browser;
import dev.poolcraft.kata.ui.Server;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/** Hands each save to the {@link Checker}, and answers keys meanwhile. */
final class Watch {
    private static final int CTRL_C = 3;
    private static final int CTRL_D = 4;

    private final Course course;
    private final Engine engine;
    private final Terminal terminal;
    private final Style style;
    private final Screen screen;
    private final SharedVerdicts verdicts;
    private final @Nullable Kata track;
    private final SavePoller saves;
    private final Checker checker;
    private final ExecutorService lists = Executors.newCachedThreadPool();

    /** A thread for each JVM, so that a round need not wait for the overtaken one to wind down. */
    private final ExecutorService rounds;

    private volatile boolean quitting;

    // Used only by the thread that reads the keys.
    private @Nullable Server server;
    private @Nullable Step hinted;
    private int hintsShown;

    Watch(Course course, @Nullable Kata track, Engine engine, Terminal terminal, Style style) {
        this.course = course;
        this.engine = engine;
        this.terminal = terminal;
        this.style = style;
        this.screen = new Screen(terminal);
        this.verdicts = new SharedVerdicts(new Progress(course, engine));
        this.track = track;
        this.saves = new SavePoller(course);
        this.rounds = Executors.newFixedThreadPool(engine.settings().jvms());
        this.checker =
                new Checker(course, track, verdicts, screen, style, round -> rounds.submit(reportingErrors(round)));
    }

    /** Returns when the learner quits. */
    void run() throws IOException {
        screen.show(List.of("Finding your current step."));
        ReferenceEdits referenceEdits = new ReferenceEdits(course);
        try {
            while (!quitting) {
                saves.look().ifPresent(checker::saved);
                for (String notice :
                        saves.latest().map(referenceEdits::sinceLastCall).orElse(List.of())) {
                    screen.append(List.of(style.notice(notice)));
                }
                pressed(terminal.reader().read(saves.pause().toMillis()));
            }
        } finally {
            checker.stop();
            if (server != null) {
                server.close();
            }
            lists.shutdownNow();
            rounds.shutdownNow();
            screen.leave();
        }
    }

    void quit() {
        quitting = true;
    }

    private void pressed(int key) throws IOException {
        switch (key) {
            case 'h' -> reportingErrors(this::hint).run();
            case 'l' ->
                lists.execute(reportingErrors(() -> screen.append(
                        StepList.of(course, Route.of(course, track), engine).lines(course, style))));
            case 'b' -> browse();
            case 'r' -> {
                verdicts.forget();
                saves.forget();
            }
            case 'q', CTRL_C, CTRL_D, NonBlockingReader.EOF -> quit();
            default -> {}
        }
    }

    private void browse() throws IOException {
        if (server == null) {
            server = Server.start(course, engine, verdicts, null);
        }
        screen.append(List.of("While this watch runs, the course is at " + server.uri()));
        Browser.open(server.uri());
    }

    private void hint() {
        Step step = checker.current().map(Check::step).orElse(null);
        if (step == null) {
            screen.append(List.of("Only steps have hints."));
            return;
        }
        if (!step.equals(hinted)) {
            hinted = step;
            hintsShown = 0;
        }
        List<String> hints = Lesson.of(course.kataOf(step)).hints(step);
        if (hintsShown == hints.size()) {
            screen.append(List.of("That was the last hint."
                    + (course.hasReference() ? " './kata diff " + step.id() + "' shows the reference." : "")));
            return;
        }
        String hint = hints.get(hintsShown++);
        screen.append(List.of(style.strong("Hint " + hintsShown + " of " + hints.size()), hint));
    }

    private Runnable reportingErrors(Runnable work) {
        return () -> {
            try {
                work.run();
            } catch (CancellationException overtaken) {
                // A later save, or the end of the watch, has made this work pointless.
            } catch (RuntimeException e) {
                if (!quitting) {
                    screen.status("");
                    screen.append(
                            List.of(style.bad(e instanceof UserError ? String.valueOf(e.getMessage()) : e.toString())));
                }
            }
        };
    }
}
