package dev.poolcraft.kata.display;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.CheckResult.Status;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.engine.Tally;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The status of every check on a route, in its order. */
public record StepList(Route route, Map<Check, Status> statuses) {

    /** The assigned steps, which leaves out the optional tracks. */
    public static StepList of(Course course, Engine engine) {
        return of(course, Route.assigned(course), engine);
    }

    public static StepList of(Course course, Route route, Engine engine) {
        Sources sources = Sources.ofLearner(course);
        Progress progress = new Progress(course, engine);
        List<Step> untouched = route.steps().stream()
                .filter(new GapFinder(course)::isUntouched)
                .toList();
        Map<Check, Status> statuses = new LinkedHashMap<>();
        InParallel.map(
                route.checks(),
                engine.settings().jvms(),
                check -> {
                    List<Step> needed = check.step() == null ? check.kata().steps() : List.of(check.step());
                    if (needed.stream().anyMatch(untouched::contains)) {
                        return Status.OPEN;
                    }
                    return progress.verdict(sources, check).passed() ? Status.PASSED : Status.FAILED;
                },
                statuses::put);
        return new StepList(route, statuses);
    }

    /** The first check that does not pass. */
    public Optional<Check> current() {
        return statuses.keySet().stream()
                .filter(check -> statuses.get(check) != Status.PASSED)
                .findFirst();
    }

    public List<String> lines(Course course, Style style) {
        List<String> lines = new ArrayList<>();
        Set<Kata> katas = new HashSet<>();
        statuses.forEach((check, status) -> {
            if (katas.add(check.kata())) {
                lines.add(style.strong(check.kata().name() + ": " + check.kata().title()));
            }
            String word = switch (status) {
                case PASSED -> style.good("done");
                case FAILED -> style.bad("FAIL");
                case OPEN -> "open";
            };
            String pointer = current().equals(Optional.of(check)) ? "> " : "  ";
            lines.add(pointer + word + String.format("  %-5s %s", check.id(), check.title()));
        });
        List<String> others = course.tracks().stream()
                .filter(track -> !katas.contains(track))
                .map(track -> "./kata list " + track.shortName())
                .toList();
        if (!others.isEmpty()) {
            lines.add("Optional tracks: " + String.join(", ", others));
        }
        if (course.hasPlantedBug() && !route.isOptional(route.last())) {
            lines.add("The steps that came finished count as one, which is done once you have fixed the bug.");
        }
        Tally tally = tally(course);
        lines.add(tally.done() + " of " + tally.total() + " steps done.");
        return lines;
    }

    /** An optional track at the head of the route is listed, but not counted. */
    public Tally tally(Course course) {
        return Tally.of(course, route.countedWith(route.last()), check -> statuses.get(check) == Status.PASSED);
    }
}
