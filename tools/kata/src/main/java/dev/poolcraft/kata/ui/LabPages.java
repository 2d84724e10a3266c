package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.html.Option;
import dev.poolcraft.kata.lab.LabForm;
import dev.poolcraft.kata.lab.LabPage;
import dev.poolcraft.kata.lab.Scenario;
import dev.poolcraft.kata.lab.Timeline;
import dev.poolcraft.kata.lab.Trial;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** The lab: a named scenario ({@code scenario=tour}), or whatever its controls have been set to. */
final class LabPages {
    private static final int LONGEST_COMPLAINT = 2000;

    private final Course course;

    LabPages(Course course) {
        this.course = course;
    }

    Response page(Query query) {
        Trial trial = trial(query);
        List<Trial.Pool> pools = Arrays.stream(Trial.Pool.values())
                .filter(pool -> pool != Trial.Pool.REFERENCE || course.hasReference())
                .toList();
        return Response.page(
                "Lab",
                NavigationEntry.LAB,
                "ui/lab",
                Map.of(
                        "scenarios", Option.all(Scenario.all(), Scenario::title, trial.scenario()),
                        "custom", trial.scenario().name().isEmpty(),
                        "pools", Option.all(pools, Trial.Pool::words, trial.pool()),
                        "pool", trial.pool(),
                        "controls", LabForm.html(isCustom(query) ? query.values() : LabForm.valuesOf(trial.scenario())),
                        "query", query.encoded()));
    }

    /** One at a time, since two experiments would disturb each other's timing. */
    synchronized Response result(Query query) throws CompileFailure, IOException, InterruptedException {
        Trial trial = trial(query);
        StringWriter printed = new StringWriter();
        Timeline timeline = trial.run(course, new PrintWriter(printed))
                .orElseThrow(() -> new UserError(StringUtils.abbreviate(printed.toString(), LONGEST_COMPLAINT)));
        return Response.of("text/html", LabPage.result(trial, timeline));
    }

    private Trial trial(Query query) {
        Scenario scenario = isCustom(query)
                ? Scenario.of(null, LabForm.flagsOf(query.values()))
                : Scenario.of(StringUtils.defaultIfEmpty(query.get("scenario"), null), List.of());
        return new Trial(scenario, EnumUtils.getEnum(Trial.Pool.class, query.get("pool"), Trial.Pool.usualFor(course)));
    }

    private static boolean isCustom(Query query) {
        return query.has("tasks");
    }
}
