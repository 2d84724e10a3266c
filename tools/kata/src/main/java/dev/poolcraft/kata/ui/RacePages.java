package dev.poolcraft.kata.ui;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.engine.ModelAnswers;
import dev.poolcraft.kata.html.Option;
import dev.poolcraft.kata.live.SavePoller;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.player.Player;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.ui.RaceRuns.Subject;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Replay;
import dev.poolcraft.race.Replayer;
import dev.poolcraft.race.report.Story;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The pages on which the learner watches a race or is its scheduler, and the list of puzzles. */
record RacePages(Course course, SharedVerdicts verdicts, Guards guards, RaceRuns runs) {

    private record Help(String promise, String hint, String why) {}

    private record Model(Subject subject, boolean watching, List<Option> tests, Optional<Help> help, String player) {}

    Response puzzles() {
        boolean withheld = ModelAnswers.source(course).isEmpty();
        List<Answer> shown = withheld ? List.of() : guards.shown();
        Map<Kata, List<Answer>> byKata = shown.stream().collect(groupingBy(Answer::kata, LinkedHashMap::new, toList()));
        return Response.page(
                "Puzzles",
                NavigationEntry.PUZZLES,
                "ui/puzzles",
                Map.of("groups", byKata.entrySet(), "withheld", withheld));
    }

    /** With {@code watch}, it shows the schedule that fails. Otherwise the learner has to find one. */
    Response page(Query query) throws CompileFailure {
        Subject subject = runs.subject(query);
        Answer guard = subject.guard();
        Optional<RaceTrace> failing = runs.failing(subject)
                .filter(trace -> !query.has("test") || query.get("test").equals(trace.test()));
        boolean watching = query.has("watch") && failing.isPresent();
        Replay replay = runs.replay(
                subject,
                failing.map(RaceTrace::test).orElse(query.get("test")),
                failing.map(watching ? RaceTrace::schedule : RaceTrace::opening).orElse(Replayer.DEFAULT_SCHEDULE));
        String test = replay.trace().test();
        String race = subject.query() + "&version=" + subject.version() + "&test=" + Query.encode(test);
        Model model = new Model(
                subject,
                watching,
                Option.all(replay.tests(), RacePages::inWords, test),
                failing.map(trace ->
                        new Help(trace.ending().promise(), Story.hint(trace), guard == null ? "" : guard.why())),
                Player.html(replay.trace(), new Player.Controls("steer?" + race, "save?" + race, !watching)));
        return Response.page(subject.title(), guard == null ? null : NavigationEntry.PUZZLES, "ui/race", model);
    }

    private static String inWords(String test) {
        return StringUtils.capitalize(
                String.join(" ", test.split("(?=\\p{Lu})", -1)).toLowerCase(Locale.ROOT));
    }

    Response steer(Query query) throws CompileFailure {
        return Response.of("application/json", Player.json(played(runs.subject(query), query)));
    }

    Response save(Query query) throws CompileFailure {
        Subject subject = runs.subject(query);
        return Response.of("text/html", Player.page(subject.title(), played(subject, query)))
                .with(
                        "Content-Disposition",
                        "attachment; filename=\"race-" + subject.step().id() + ".html\"");
    }

    /** Tells a player that is open on the learner's code what has become of that code since. */
    Response changed(Query query) {
        Step step = course.step(query.get("step"));
        Sources sources = Sources.ofLearner(course);
        if (SavePoller.versionOf(sources).equals(query.get("version"))) {
            return Response.of("text/html", "");
        }
        Failure failure = verdicts.of(sources, Check.of(course, step)).failure();
        return Response.fragment(
                "ui/changed",
                Map.of("step", step, "passes", failure == null, "races", failure != null && failure.trace() != null));
    }

    private RaceTrace played(Subject subject, Query query) throws CompileFailure {
        return runs.replay(subject, query.get("test"), query.get("schedule")).trace();
    }
}
