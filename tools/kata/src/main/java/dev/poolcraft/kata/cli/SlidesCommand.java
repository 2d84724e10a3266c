package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.html.Diagrams;
import dev.poolcraft.kata.slides.Deck;
import dev.poolcraft.kata.slides.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "slides",
        description = "Write slides with speaker notes for the plans in docs/teaching.md. They show answers.",
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata slides ../slides", "  ./kata slides ../slides --plan onboarding"})
final class SlidesCommand extends CourseCommand {
    @Parameters(paramLabel = "DIR", description = "Where each plan's HTML file goes.")
    Path directory = Path.of("");

    @Option(names = "--plan", paramLabel = "WORD", description = "Only the plan with this in its name.")
    String word = "";

    @Override
    public Integer call() throws IOException, InterruptedException {
        Course course = course();
        course.requireReference();
        List<Plan> all = Plan.of(course);
        List<Plan> plans = all.stream()
                .filter(plan -> plan.name().contains(word.toLowerCase(Locale.ROOT)))
                .toList();
        if (plans.isEmpty()) {
            throw new UserError("There is no plan '" + word + "'. The plans are "
                    + all.stream().map(Plan::name).collect(Collectors.joining(", ")) + ".");
        }
        Files.createDirectories(directory);
        Optional<String> diagrams = Diagrams.script(course);
        if (diagrams.isEmpty()) {
            err().println("Maven could not fetch Mermaid, so the diagrams stay as text.");
        }
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1).onReference(true))) {
            Guards guards = new Guards(course, engine);
            for (Plan plan : plans) {
                Path file = directory.resolve(plan.name() + ".html");
                Deck deck = new Deck(course, plan, guards);
                deck.write(file, diagrams);
                out().println("Wrote " + file + ", with " + deck.size() + " slides.");
            }
        }
        return OK;
    }
}
