package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Sources;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Leads to the first check that does not pass, or to the map if there is none. Tests take seconds to find it, so the
 * browser is sent to a guess at once. If the address ends in {@code #guess}, the page's script then asks for the answer.
 */
record CurrentStep(Course course, Progress progress) {

    /** From the one that the learner was last on, the first check that is not known to pass. */
    Response guess() {
        Route route = Route.of(course);
        Sources sources = Sources.ofLearner(course);
        Predicate<Check> passes = check -> progress.isKnownToPass(sources, check);
        List<Check> checks = route.checks();
        int likely = checks.indexOf(progress.likelyCurrent(route));
        Optional<Check> guess = checks.stream().skip(likely).dropWhile(passes).findFirst();
        boolean certain = checks.stream().limit(likely).allMatch(passes)
                && (guess.isEmpty()
                        || guess.map(Check::step)
                                .filter(new GapFinder(course)::looksUntouched)
                                .isPresent());
        return Response.redirect(addressOf(guess) + (certain ? "" : "#guess"));
    }

    Response answer() {
        Optional<Progress.Failing> first = progress.firstFailing(Sources.ofLearner(course), Route.of(course));
        return Response.of("text/plain", addressOf(first.map(Progress.Failing::check)));
    }

    private static String addressOf(Optional<Check> current) {
        return current.map(check -> (check.step() == null ? "kata?id=" : "step?id=") + check.id())
                .orElse("map");
    }
}
