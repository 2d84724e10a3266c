package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.html.Option;
import dev.poolcraft.kata.lab.LabForm;
import dev.poolcraft.kata.lab.LabRequest;
import dev.poolcraft.kata.lab.LabResult;
import dev.poolcraft.kata.lab.Scenario;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** The lab: a named scenario ({@code scenario=tour}), or whatever its controls have been set to. */
record LabPages(Course course) {
    private static final int LONGEST_COMPLAINT = 2000;

    Response page(Query query) {
        LabRequest request = request(query);
        List<LabRequest.Pool> pools = Arrays.stream(LabRequest.Pool.values())
                .filter(pool -> pool != LabRequest.Pool.REFERENCE || course.hasReference())
                .toList();
        return Response.page(
                "Lab",
                NavigationEntry.LAB,
                "ui/lab",
                Map.of(
                        "scenarios", Option.all(Scenario.all(), Scenario::title, request.scenario()),
                        "custom", request.scenario().name().isEmpty(),
                        "pools", Option.all(pools, LabRequest.Pool::words, request.pool()),
                        "pool", request.pool(),
                        "controls",
                                LabForm.html(isCustom(query) ? query.values() : LabForm.valuesOf(request.scenario())),
                        "query", query.encoded()));
    }

    /** One at a time, since two experiments would disturb each other's timing. */
    synchronized Response result(Query query) throws CompileFailure, IOException, InterruptedException {
        LabRequest request = request(query);
        StringWriter printed = new StringWriter();
        LabResult result = request.run(course, new PrintWriter(printed))
                .orElseThrow(() -> new UserError(StringUtils.abbreviate(printed.toString(), LONGEST_COMPLAINT)));
        return Response.fragment("lab/result", result);
    }

    private LabRequest request(Query query) {
        Scenario scenario = isCustom(query)
                ? Scenario.of(null, LabForm.flagsOf(query.values()))
                : Scenario.of(StringUtils.defaultIfEmpty(query.get("scenario"), null), List.of());
        return new LabRequest(
                scenario,
                EnumUtils.getEnum(LabRequest.Pool.class, query.get("pool"), LabRequest.Pool.usualFor(course)));
    }

    private static boolean isCustom(Query query) {
        return query.has("tasks");
    }
}
