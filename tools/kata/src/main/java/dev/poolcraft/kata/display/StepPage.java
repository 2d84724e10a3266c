package dev.poolcraft.kata.display;

import dev.poolcraft.kata.advice.Advice;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Offers;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.engine.Tally;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text that tells a learner where they stand on their route. */
public record StepPage(Course course, Route route, Style style) {
    private static final int BAR_WIDTH = 40;

    public List<String> failing(Sources sources, Check check, Failure failure, Viewport viewport) {
        List<String> lines = new ArrayList<>();
        List<Check> counted = route.countedWith(check);
        Tally tally = Tally.of(course, counted, counted.subList(0, counted.indexOf(check))::contains);
        if (tally.done() == 0 && failure.kind() == Failure.Kind.OPEN_GAP) {
            lines.add(style.good(
                    "Set-up is fine: Java " + System.getProperty("java.version") + " compiles and runs the tests."));
        }
        lines.add(bar(tally, check));
        lines.add("");
        lines.add(style.strong((check.step() == null ? "Kata " : "Step ") + check));
        List<String> below = new ArrayList<>(AdviceText.lines(Advice.of(course, sources, check, failure), style));
        below.addAll(offers(check));
        return viewport.fit(lines, failure, below, style);
    }

    public List<String> finished() {
        Check last = route.last();
        Tally tally = Tally.of(course, route.countedWith(last), check -> true);
        List<String> lines = new ArrayList<>(List.of(bar(tally, last), ""));
        if (route.isOptional(last)) {
            lines.add(style.good(trackDone(last.kata())));
            lines.add("'./kata' takes you to the katas, in which you build a thread pool.");
        } else {
            lines.add(style.good("Every step passes. You have "
                    + (course.hasPlantedBug() ? "fixed the bug." : "built a thread pool.")));
            lines.add("See it work: ./kata demo "
                    + (course.hasReference() ? "pool" : last.kata().number()));
            lines.addAll(offers(null));
        }
        return lines;
    }

    /** What to say on getting from one check to another. */
    public String moved(Check from, Check to) {
        List<Check> checks = route.checks();
        if (!checks.contains(from) || (route.isOptional(to) && !route.isOptional(from))) {
            return style.notice("Following your last save from " + from.id() + " to " + to.id() + ".");
        }
        if (checks.indexOf(to) < checks.indexOf(from)) {
            return style.notice("Back from " + from.id() + ": " + to.id() + " no longer passes.");
        }
        if (from.kata().equals(to.kata())) {
            return style.good(from + " passes.");
        }
        String number = from.kata().number();
        return style.good(
                from.kata().isTrack()
                        ? trackDone(from.kata())
                        : "Kata " + number + " is done. See it work: ./kata demo " + number);
    }

    private static String trackDone(Kata track) {
        return "Every step of the " + track.shortName() + " passes.";
    }

    private List<String> offers(@Nullable Check current) {
        return Offers.at(course, route, current).stream()
                .flatMap(track -> Stream.of("", track.offer() + " Run: ./kata track " + track.shortName()))
                .toList();
    }

    private String bar(Tally tally, Check at) {
        int filled = tally.done() * BAR_WIDTH / tally.total();
        return "[%s%s] %s/%s steps%s"
                .formatted(
                        style.good("#".repeat(filled)),
                        "-".repeat(BAR_WIDTH - filled),
                        tally.done(),
                        tally.total(),
                        route.isOptional(at) ? " of the " + at.kata().shortName() : "");
    }
}
