package dev.poolcraft.kata.engine;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.race.trace.Frame;
import dev.poolcraft.race.trace.Place;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The reference with one of its guards against a race taken out. {@code ./kata why}, the puzzles and the slides all show
 * what this finds, and it keeps back whatever {@link ModelAnswers} does. Safe to share.
 */
public final class Guards {
    /** A catalogue entry, and the reference before and after that entry is applied. */
    public record Removal(Answer guard, Sources before, Sources after) {}

    private final Course course;
    private final Engine engine;
    private final ModelAnswers answers;
    private final Map<String, Removal> removals = new ConcurrentHashMap<>();
    private final Map<Answer, Optional<Failure>> races = new ConcurrentHashMap<>();

    public Guards(Course course, Engine engine) {
        this.course = course;
        this.engine = engine;
        this.answers = new ModelAnswers(course, new Progress(course, engine));
    }

    /** The guards that may be shown now, in the order of their steps. */
    public List<Answer> shown() {
        List<Answer> all = catalogue().answers().stream().filter(Answer::guard).toList();
        List<Step> guarded = all.stream().map(Answer::step).toList();
        return answers
                .shownAmong(course.allSteps().stream().filter(guarded::contains).toList())
                .stream()
                .flatMap(step -> all.stream().filter(guard -> guard.step().equals(step)))
                .toList();
    }

    /**
     * Applies the entry of that name, which may be any slip and not only a guard.
     *
     * @throws UserError if there is none, or if its step's answer may not be shown
     */
    public Removal remove(String name) {
        return removals.computeIfAbsent(name, key -> {
            Answer guard = catalogue().named(name);
            Sources solved =
                    Reference.load(answers.sourceFor(List.of(guard.step()))).solved();
            return new Removal(guard, solved, guard.applyTo(solved));
        });
    }

    /** How the step's race tests then fail, if they do. They fail the same way every time, so they are run once. */
    public Optional<Failure> race(Removal removal) {
        Check check = Check.of(course, removal.guard().step());
        return races.computeIfAbsent(
                removal.guard(),
                guard -> Optional.ofNullable(
                                engine.run(removal.after(), check, true).failure())
                        .map(failure -> failure.withTrace(this::redacted)));
    }

    /** The race runs on the whole reference, of which an edition may quote only the answer to the guard's own step. */
    public RaceTrace redacted(RaceTrace trace) {
        List<Frame> ofThisStep = trace.places().stream()
                .filter(Place::inFocus)
                .flatMap(place -> place.ownLine().stream())
                .toList();
        return course.hasReference()
                ? trace
                : trace.quotingOnly(frame -> frame.role() == Frame.Role.TEST || ofThisStep.contains(frame));
    }

    private Catalogue catalogue() {
        return Catalogue.load(ModelAnswers.source(course).orElse(course));
    }
}
