package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Offers;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.html.Markdown;
import dev.poolcraft.kata.lesson.Lesson;
import dev.poolcraft.kata.lesson.Question;
import dev.poolcraft.kata.lesson.Section;
import java.util.List;
import java.util.stream.IntStream;

/** The lessons: a page for each step, and one for each kata with its introduction and its closing questions. */
record StepPages(Course course, FilePages files) {

    private record Tab(Step step, boolean current, String key) {}

    private record StepModel(
            Kata kata, Step step, List<Tab> tabs, String introduction, Section section, List<Kata> offers) {}

    private record KataModel(
            Kata kata,
            List<Tab> tabs,
            String introduction,
            String closing,
            List<Question> questions,
            boolean hasChecks) {}

    Response step(Query query) {
        Step step = course.step(query.get("id"));
        Kata kata = course.kataOf(step);
        Markdown markdown = files.markdownOf(kata);
        Lesson lesson = Lesson.of(kata);
        Route route = Route.of(course);
        Check check = Check.of(course, step);
        StepModel model = new StepModel(
                kata,
                step,
                tabs(kata, kata.steps().indexOf(step)),
                kata.steps().indexOf(step) == 0 ? markdown.html(lesson.introduction()) : "",
                lesson.section(step).map(markdown::html),
                route.checks().contains(check) ? Offers.at(course, route, check) : List.of());
        return Response.page(step.toString(), "ui/step", model);
    }

    Response kata(Query query) {
        Kata kata = course.kata(query.get("id"));
        Markdown markdown = files.markdownOf(kata);
        Lesson lesson = Lesson.of(kata);
        KataModel model = new KataModel(
                kata,
                tabs(kata, -1),
                markdown.html(lesson.introduction()),
                markdown.html(lesson.closing()),
                lesson.questions().stream()
                        .map(question -> question.map(markdown::html))
                        .toList(),
                !Check.ofWhole(kata).isEmpty());
        return Response.page(kata.title(), "ui/kata", model);
    }

    private static List<Tab> tabs(Kata kata, int current) {
        return IntStream.range(0, kata.steps().size())
                .mapToObj(i -> new Tab(
                        kata.steps().get(i), i == current, i == current - 1 ? "," : i == current + 1 ? "." : ""))
                .toList();
    }
}
