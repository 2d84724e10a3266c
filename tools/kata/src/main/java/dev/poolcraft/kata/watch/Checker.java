package dev.poolcraft.kata.watch;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.display.StepPage;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.live.SavePoller;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks each save in the background, and keeps the learner's current step on the screen. */
final class Checker {

    private final Course course;
    private final @Nullable Kata track;
    private final SharedVerdicts verdicts;
    private final Screen screen;
    private final Style style;
    private final Function<Runnable, Future<?>> background;

    @GuardedBy("this")
    private int latestSave;

    @GuardedBy("this")
    private Future<?> latestRound = CompletableFuture.completedFuture(null);

    /** Written only while holding this. */
    private volatile @Nullable Check current;

    Checker(
            Course course,
            @Nullable Kata track,
            SharedVerdicts verdicts,
            Screen screen,
            Style style,
            Function<Runnable, Future<?>> background) {
        this.course = course;
        this.track = track;
        this.verdicts = verdicts;
        this.screen = screen;
        this.style = style;
        this.background = background;
    }

    /** The check that is on the screen, if one is. */
    Optional<Check> current() {
        return Optional.ofNullable(current);
    }

    synchronized void saved(SavePoller.Snapshot snapshot) {
        int save = ++latestSave;
        // What it is checking is out of date, and would take a processor from the verdict that is now awaited.
        latestRound.cancel(true);
        Sources sources = snapshot.sources();
        if (sources == null) {
            screen.show(List.of(style.bad(snapshot.problem())));
        } else {
            Check inHand = current;
            latestRound = background.apply(() -> new Round(save, sources).play(inHand));
        }
    }

    /** No round writes to the screen after this. */
    synchronized void stop() {
        latestSave++;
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
            int from = route.resumeAt(inHand == null ? verdicts.progress().likelyCurrent(route) : inHand);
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
                    Check shown = verdicts.progress()
                            .toShow(route, new Progress.Failing(check, failure))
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
                current = check;
                screen.show(lines);
            });
        }

        private void unlessOvertaken(Runnable update) {
            synchronized (Checker.this) {
                if (save != latestSave) {
                    throw new CancellationException();
                }
                update.run();
            }
        }
    }
}
