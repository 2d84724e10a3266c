package dev.poolcraft.kata.slides;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Guards;
import dev.poolcraft.kata.html.StaticPage;
import dev.poolcraft.kata.html.Templates;
import dev.poolcraft.kata.lesson.Lesson;
import dev.poolcraft.kata.lesson.Section;
import dev.poolcraft.kata.player.Player;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The slides of one plan, as a page that needs no other file. */
public final class Deck {
    private record Chapter(int slide, String when, String topic) {}

    private final Course course;
    private final Plan plan;
    private final Guards guards;
    private final List<Answer> playable;
    private final List<Slide> slides = new ArrayList<>();
    private final List<Chapter> chapters = new ArrayList<>();
    private final Map<Kata, Lesson> lessons = new HashMap<>();
    private final Set<Kata> introduced = new HashSet<>();
    private final Set<Step> covered = new HashSet<>();

    public Deck(Course course, Plan plan, Guards guards) {
        this.course = course;
        this.plan = plan;
        this.guards = guards;
        // A guard that the plan plants as a bug is for the class to find.
        this.playable =
                guards.shown().stream().filter(guard -> !plan.plants(guard)).toList();
        slides.add(Slide.of("Poolcraft", plan.title(), "", plan.introduction()));
        plan.sessions().forEach(this::addSession);
        plan.misconceptions().forEach(myth -> slides.add(Slide.quiz("Review", "What is wrong with this?", myth)));
    }

    public int size() {
        return slides.size();
    }

    private void addSession(Plan.Session session) {
        String agenda = session.steps().stream().map(step -> "- " + step).collect(Collectors.joining("\n"));
        String notes = "To demonstrate: " + session.demo() + "\n\nTo discuss: " + session.discuss();
        chapters.add(new Chapter(slides.size() + 1, session.when(), Slide.inline(session.topic())));
        // The topic of a session with one step is that step.
        slides.add(Slide.of(session.when(), session.topic(), session.steps().size() > 1 ? agenda : "", notes));
        for (Step skipped : session.background()) {
            // A track's introduction is about how to work through it, which this class will not do.
            if (!course.kataOf(skipped).isTrack()) {
                introduce(course.kataOf(skipped));
            }
            addTeaching("Background: " + skipped, skipped);
        }
        for (Step step : session.steps()) {
            addStep(step, session);
        }
        slides.add(Slide.of(
                session.when(),
                "Discuss",
                session.discuss() + (session.demo().isEmpty() ? "" : "\n\nPredict, then watch: " + session.demo()),
                "Run the demo in your own clone."));
    }

    private void addStep(Step step, Plan.Session session) {
        Section section = sectionOf(step);
        String label = step.toString();
        introduce(course.kataOf(step));
        Plan.stepsIn(course, section.assumes()).forEach(this::addGist);
        addTeaching(label, step);
        String hints = IntStream.range(0, section.hints().size())
                .mapToObj(i -> "**Hint " + (i + 1) + ".** " + section.hints().get(i))
                .collect(Collectors.joining("\n\n"));
        for (String page : LessonSlides.pages(section.task())) {
            slides.add(Slide.of(label, "Your turn: `./kata check " + step.id() + "`", page, hints));
        }
        addRace(step, session.demo() + section.predict().answer() + section.body());
        slides.add(Slide.of(label, "Take away", section.takeAway(), ""));
    }

    /** Prefers a guard that {@code text} cites. */
    private void addRace(Step step, String text) {
        playable.stream()
                .filter(guard -> guard.step().equals(step))
                .min(Comparator.comparing(guard -> !text.contains("why " + guard.name() + "`")))
                .flatMap(guard -> guards.race(guards.remove(guard.name()))
                        .map(Failure::trace)
                        .map(trace -> Slide.race(step.toString(), guard, trace)))
                .ifPresent(slides::add);
    }

    private void introduce(Kata kata) {
        if (introduced.add(kata)) {
            String label = kata.isTrack() ? "Introduction" : "Kata " + kata.number();
            slides.addAll(
                    LessonSlides.slides(label, kata.title(), lessonOf(kata).introduction()));
        }
    }

    private void addTeaching(String label, Step step) {
        covered.add(step);
        Section section = sectionOf(step);
        slides.addAll(LessonSlides.slides(label, step.title(), section.body()));
        slides.add(Slide.quiz(label, "Predict", section.predict()));
    }

    /** A class that skips a step which a later one assumes gets its gist, once. */
    private void addGist(Step skipped) {
        if (covered.add(skipped)) {
            Section section = sectionOf(skipped);
            String opening = LessonSlides.slides("", "", section.body()).get(0).body();
            slides.add(
                    Slide.of("Background", skipped.toString(), opening + "\n\n" + section.takeAway(), section.body()));
        }
    }

    private Section sectionOf(Step step) {
        return lessonOf(course.kataOf(step)).section(step);
    }

    private Lesson lessonOf(Kata kata) {
        return lessons.computeIfAbsent(kata, Lesson::of);
    }

    /** Without the script for {@code diagrams}, they stay as their source. */
    public void write(Path file, Optional<String> diagrams) throws IOException {
        List<String> scripts = new ArrayList<>(List.of(Player.script(), Templates.resource("slides/slides.js")));
        diagrams.ifPresent(scripts::add);
        try (Writer page = Files.newBufferedWriter(file)) {
            new StaticPage(plan.title(), scripts)
                    .render(
                            "slides/deck",
                            Map.of("slides", slides.stream().map(Slide::html).toList(), "chapters", chapters),
                            page);
        }
    }
}
