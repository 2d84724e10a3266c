package dev.poolcraft.kata.ui;

import static java.util.Map.entry;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.html.Diagrams;
import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.html.Templates;
import dev.poolcraft.kata.live.SavePoller;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.player.Player;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** Everything that the server answers, by method and path. All paths are in one folder, so every link is relative. */
final class Routes {
    /** A page that has gone away leaves its request behind, which must not keep reading the files for long. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private Routes() {}

    @FunctionalInterface
    interface Handler {
        Response answer(Query query) throws CompileFailure, IOException, InterruptedException;
    }

    static Map<String, Handler> of(Course course, Engine engine, SharedVerdicts verdicts) {
        FilePages files = new FilePages(course);
        StepPages steps = new StepPages(course, files);
        CurrentStep current = new CurrentStep(course, verdicts.progress());
        VerdictPanel verdict = new VerdictPanel(course, verdicts);
        MapPage map = new MapPage(course, engine);
        Guards guards = new Guards(course, engine);
        RacePages races = new RacePages(course, verdicts, guards, new RaceRuns(course, engine, verdicts, guards));
        LabPages lab = new LabPages(course);
        return Map.ofEntries(
                entry("GET ", query -> current.guess()),
                entry("POST current", query -> current.answer()),
                entry("GET step", steps::step),
                entry("GET kata", steps::kata),
                entry("POST verdict", verdict::panel),
                entry("GET map", query -> map.page()),
                entry("POST progress", query -> map.progress()),
                entry("GET race", races::page),
                entry("GET puzzles", query -> races.puzzles()),
                entry("POST steer", races::steer),
                entry("POST changed", races::changed),
                entry("GET save", races::save),
                entry("GET lab", lab::page),
                entry("POST experiment", lab::result),
                entry("GET file", files::file),
                entry("POST saved", query -> nextSave(course, query.get("version"))),
                entry("GET style.css", query -> Response.of("text/css", Templates.resource(StaticPage.STYLE_SHEET))),
                entry("GET page.js", query -> script(Templates.resource("ui/page.js"))),
                entry("GET player.js", query -> script(Player.script())),
                entry("GET diagrams.js", query -> diagrams(course)));
    }

    /** The version of the learner's files, as soon as it differs from the one that the page knows. */
    private static Response nextSave(Course course, String known) throws InterruptedException {
        return Response.of("text/plain", new SavePoller(course).awaitOtherThan(known, LONGEST_WAIT));
    }

    private static Response diagrams(Course course) throws IOException, InterruptedException {
        return Diagrams.script(course)
                .map(text -> script(text).with("Cache-Control", "private, max-age=3600"))
                .orElseGet(() -> script(Templates.resource("ui/no-diagrams.js")));
    }

    private static Response script(String text) {
        return Response.of("text/javascript", text);
    }
}
