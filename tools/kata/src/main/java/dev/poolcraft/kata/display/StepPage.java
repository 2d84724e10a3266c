package dev.poolcraft.kata.display;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.verdict.Failure;
import java.util.ArrayList;
import java.util.List;

/** The text that tells a learner where they stand. */
public record StepPage(Course course, Style style) {
    private static final int BAR_WIDTH = 40;

    public List<String> failing(Check check, Failure failure) {
        List<String> lines = new ArrayList<>();
        int done = stepsBefore(check);
        if (done == 0 && failure.kind() == Failure.Kind.OPEN_GAP) {
            lines.add(style.good(
                    "Set-up is fine: Java " + System.getProperty("java.version") + " compiles and runs the tests."));
        }
        lines.add(bar(done));
        lines.add("");
        lines.add(style.strong((check.step() == null ? "Kata " : "Step ") + check));
        lines.addAll(new Advice(course, style).lines(check, failure));
        return lines;
    }

    public List<String> finished() {
        Kata last = course.lastKata();
        return List.of(
                bar(course.steps().size()),
                "",
                style.good("Every step passes. You have built a thread pool."),
                "See it work: ./kata demo " + (course.hasReference() ? "pool" : last.number()));
    }

    /** What to say on getting from one check to another. */
    public String moved(Check from, Check to) {
        List<Check> checks = Check.of(course, course.steps());
        if (checks.indexOf(to) < checks.indexOf(from)) {
            return style.notice("Back from " + from.id() + ": " + to.id() + " no longer passes.");
        }
        String number = from.kata().number();
        return style.good(
                from.kata().equals(to.kata())
                        ? from + " passes."
                        : "Kata " + number + " is done. See it work: ./kata demo " + number);
    }

    private int stepsBefore(Check check) {
        Step step = check.step();
        List<Step> own = check.kata().steps();
        return step == null
                ? course.steps().indexOf(own.get(0)) + own.size()
                : course.steps().indexOf(step);
    }

    private String bar(int done) {
        int all = course.steps().size();
        int filled = done * BAR_WIDTH / all;
        return "[" + style.good("#".repeat(filled)) + "-".repeat(BAR_WIDTH - filled) + "] " + done + "/" + all
                + " steps";
    }
}
