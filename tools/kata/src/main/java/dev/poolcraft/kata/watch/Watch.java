package dev.poolcraft.kata.watch;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.StepList;
import dev.poolcraft.kata.display.StepPage;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.lesson.Lesson;
import dev.poolcraft.kata.live.Saves;
import dev.poolcraft.kata.live.Verdicts;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.ui.Browser;
import dev.poolcraft.kata.ui.Server;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jline.terminal.Terminal;
import org.jline.utils.NonBlockingReader;
import org.jspecify.annotations.Nullable;

/** Reruns the current step on each save, and answers keys meanwhile. */
final class Watch {
    private static final int CTRL_C = 3;
    private static final int CTRL_D = 4;

    private final Course course;
    private final Engine engine;
    private final Terminal terminal;
    private final Style style;
    private final Screen screen;
    private final Progress progress;
    private final Verdicts verdicts;
    private final @Nullable Kata track;
    private final Saves saves;
    private final ExecutorService keys = Executors.newCachedThreadPool();

    /** A thread for each JVM, so that a round need not wait for the overtaken one to wind down. */
    private final ExecutorService rounds;

    private volatile boolean quitting;

    /** Used only by the thread that reads the keys. */
    private @Nullable Server server;

    // Guarded by this.
    private int latestSave;
    private Future<?> latestRound = CompletableFuture.completedFuture(null);
    private @Nullable Check current;
    private int hintsShown;

    Watch(Course course, @Nullable Kata track, Engine engine, Terminal terminal, Style style) {
        this.course = course;
        this.engine = engine;
        this.terminal = terminal;
        this.style = style;
        this.screen = new Screen(terminal);
        this.progress = new Progress(course, engine);
        this.verdicts = new Verdicts(progress);
        this.track = track;
        this.saves = new Saves(course);
        this.rounds = Executors.newFixedThreadPool(engine.settings().jvms());
    }

    /** Returns when the learner quits. */
    void run() throws IOException {
        screen.show(List.of("Finding your current step."));
        try {
            while (!quitting) {
                saves.look().ifPresent(this::saved);
                saves.savedInReference().ifPresent(notice -> screen.append(List.of(style.notice(notice))));
                pressed(terminal.reader().read(saves.pause().toMillis()));
            }
        } finally {
            synchronized (this) {
                latestSave++;
            }
            if (server != null) {
                server.close();
            }
            keys.shutdownNow();
            rounds.shutdownNow();
            screen.leave();
        }
    }

    void quit() {
        quitting = true;
    }

    private void pressed(int key) throws IOException {
        switch (key) {
            case 'h' -> keys.execute(reportingErrors(this::hint));
            case 'l' ->
                keys.execute(reportingErrors(() -> screen.append(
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

    private synchronized void hint() {
        Step step = current == null ? null : current.step();
        if (step == null) {
            screen.append(List.of("Only steps have hints."));
            return;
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

    private synchronized void saved(Saves.Snapshot snapshot) {
        int save = ++latestSave;
        // What it is checking is out of date, and would take a processor from the verdict that is now awaited.
        latestRound.cancel(true);
        Sources sources = snapshot.sources();
        if (sources == null) {
            screen.show(List.of(style.bad(snapshot.problem())));
        } else {
            Check inHand = current;
            latestRound = rounds.submit(reportingErrors(() -> new Round(save, sources).play(inHand)));
        }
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

    /** The checking that follows one save. It stops as soon as there is a later one. */
    private final class Round {
        private final int save;
        private final Sources sources;
        private final Route route = Route.of(course, track);
        private final StepPage page = new StepPage(course, route, style);
        private String lastPass = "";

        Round(int save, Sources sources) {
            this.save = save;
            this.sources = sources;
        }

        /** The step in hand goes first, because that is the verdict that the learner is waiting for. */
        void play(@Nullable Check inHand) {
            List<Check> checks = route.checks();
            int from = route.resumeAt(inHand);
            boolean failsAhead = showFirstFailure(checks.subList(from, checks.size()), "checking ");
            boolean failsBehind = showFirstFailure(checks.subList(0, from), "rechecking ");
            if (!failsAhead && !failsBehind) {
                show(null, page.finished());
            }
            unlessOvertaken(() -> screen.status(""));
        }

        private boolean showFirstFailure(List<Check> some, String activity) {
            for (Check check : some) {
                unlessOvertaken(() -> screen.status(lastPass + activity + check.id()));
                Failure failure = verdicts.of(sources, check).failure();
                if (failure != null) {
                    lastPass = "";
                    Check shown = progress.toShow(route, new Progress.Failing(check, failure))
                            .check();
                    show(shown, page.failing(sources, shown, failure, screen.viewport()));
                    return true;
                }
                lastPass = style.good(check.id() + " passes") + ", ";
            }
            return false;
        }

        private void show(@Nullable Check check, List<String> body) {
            unlessOvertaken(() -> {
                List<String> lines = new ArrayList<>(body);
                if (check != null && current != null && !check.equals(current)) {
                    lines.add(0, page.moved(current, check));
                }
                if (!Objects.equals(check, current)) {
                    current = check;
                    hintsShown = 0;
                }
                screen.show(lines);
            });
        }

        private void unlessOvertaken(Runnable update) {
            synchronized (Watch.this) {
                if (save != latestSave) {
                    throw new CancellationException();
                }
                update.run();
            }
        }
    }
}
