package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.html.Diagrams;
import dev.poolcraft.kata.live.SharedVerdicts;
import dev.poolcraft.kata.ui.Browser;
import dev.poolcraft.kata.ui.Server;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "ui",
        description = {
            "Take the course in a browser: lessons, verdicts, a player for races, puzzles and the lab.",
            "You keep your own editor. Only this machine can reach the page."
        })
final class UiCommand extends CourseCommand {
    private static final int HIGHEST_PORT = 65_535;

    @Option(names = "--no-open", description = "Only print the address.")
    boolean noOpen;

    @Option(names = "--port", paramLabel = "N", description = "Listen on this port (default: as last time, or any).")
    @Nullable
    Integer port;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port != null && (port < 0 || port > HIGHEST_PORT)) {
            throw new UserError("--port takes a number from 0 to " + HIGHEST_PORT + ", not " + port + ".");
        }
        Course course = course();
        try (Engine engine = Engine.open(course);
                Server server = Server.start(course, engine, new SharedVerdicts(new Progress(course, engine)), port)) {
            out().println("The course is at " + server.uri());
            out().println("Leave this running while you work. Ctrl-C stops it.");
            if (!noOpen) {
                Browser.open(server.uri());
            }
            // Fetched now, because the network may be gone by the time that a lesson has a diagram.
            if (Diagrams.script(course).isEmpty()) {
                out().println("Maven could not fetch Mermaid, so diagrams are shown as their source.");
            }
            Thread.currentThread().join();
        }
        return OK;
    }
}
