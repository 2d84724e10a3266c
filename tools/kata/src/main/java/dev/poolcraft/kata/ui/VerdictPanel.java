package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.ModelAnswers;
import dev.poolcraft.kata.html.JavaCode;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.source.AnswerLines;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.testkit.scenario.GeneratedScenarios;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Strings;

/** The part of a lesson's page that changes with each save: the verdict, and where to go next. */
record VerdictPanel(Course course, SharedVerdicts verdicts) {

    private record Comparison(String yours, String reference) {}

    private record Passed(Step step, int tests, String next, boolean hasRaces, Optional<Comparison> comparison) {}

    Response panel(Query query) {
        Sources sources = Sources.ofLearner(course);
        if (query.has("kata")) {
            return ofWholeKata(course.kata(query.get("kata")), sources);
        }
        Step step = course.step(query.get("step"));
        Check check = Check.of(course, step);
        Verdict verdict = verdicts.of(sources, check);
        Failure failure = verdict.failure();
        if (failure != null) {
            return failed(sources, check, failure);
        }
        return Response.fragment(
                "ui/passed",
                new Passed(step, verdict.testsPassed(), next(step), hasRaceTests(check), comparison(step, sources)));
    }

    /** These checks have their say only once every step is begun. */
    private Response ofWholeKata(Kata kata, Sources sources) {
        boolean begun = kata.steps().stream().noneMatch(new GapFinder(course)::isUntouched);
        for (Check check : begun ? Check.ofWhole(kata) : List.<Check>of()) {
            Failure failure = verdicts.of(sources, check).failure();
            if (failure != null) {
                return failed(sources, check, failure);
            }
        }
        return Response.fragment("ui/kata-passed", Map.of("begun", begun, "kata", kata));
    }

    private static boolean hasRaceTests(Check check) {
        Path source = check.kata().testSources().resolve(check.testClass().replace('.', '/') + ".java");
        // A class may have no race test of its own, and inherit the generated ones.
        return Strings.CS.containsAny(
                TextFiles.read(source), "@RaceTest", "extends " + GeneratedScenarios.class.getSimpleName());
    }

    private String next(Step step) {
        Kata kata = course.kataOf(step);
        List<Step> later = kata.steps().stream()
                .dropWhile(other -> !other.equals(step))
                .skip(1)
                .filter(other -> kata.isTrack() || course.assignedSteps().contains(other))
                .toList();
        return later.isEmpty()
                ? "kata?id=" + kata.number()
                : "step?id=" + later.get(0).id();
    }

    private Response failed(Sources sources, Check check, Failure failure) {
        return Response.fragment("ui/failed", FailedPanel.of(course, sources, check, failure));
    }

    /** The step passes, so its answer may be shown if this edition holds it at all. */
    private Optional<Comparison> comparison(Step step, Sources sources) {
        return ModelAnswers.source(course)
                .map(source -> new Comparison(
                        html(Reference.answerIn(course, sources, step)),
                        html(Reference.answerIn(source, Reference.load(source).solved(), step))));
    }

    private static String html(List<AnswerLines> parts) {
        return JavaCode.html(parts.stream()
                .map(part -> part.file()
                        .text()
                        .lines()
                        .limit(part.last())
                        .skip(part.first() - 1L)
                        .collect(Collectors.joining("\n"))
                        .stripIndent())
                .collect(Collectors.joining("\n\n")));
    }
}
