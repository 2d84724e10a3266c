package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.html.Templates;
import java.util.List;

/** What came of a trial, as HTML. */
public final class LabPage {
    private LabPage() {}

    private record Result(Trial trial, Chart.Drawing chart, List<String> summary) {
        static Result of(Trial trial, Timeline timeline) {
            return new Result(trial, Chart.of(timeline), Summary.of(timeline));
        }
    }

    /** One page that needs no script and no other file. */
    public static String of(Trial trial, Timeline timeline) {
        return new StaticPage(trial.scenario().title()).render("lab/page", Result.of(trial, timeline));
    }

    /** The chart and its summary, as a part of a page. */
    public static String result(Trial trial, Timeline timeline) {
        return Templates.render("lab/result", Result.of(trial, timeline));
    }
}
