package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What {@code ./kata dev check} proves about the course's Markdown. */
public final class LessonChecks {
    /** The leading zero tells a step from a measurement; the look-arounds rule out 1.04.5 and 10:04.5. */
    private static final Pattern STEP_ID = Pattern.compile("(?<![\\w.:,])0[1-9]\\.\\d+(?!\\w|\\.\\d)");

    private static final Pattern TEST_CLASS = Pattern.compile("\\b(?:Step\\d\\d_|Kata\\d\\d)\\w*Test\\b");

    private LessonChecks() {}

    /** A line for each broken link, unknown step or test class, step without its hints, and badly placed citation. */
    public static List<String> problems(Course course) {
        List<String> problems = new ArrayList<>();
        course.katas().forEach(kata -> problems.addAll(sectionProblems(kata)));

        Set<String> stepIds = course.steps().stream().map(Step::id).collect(Collectors.toSet());
        Set<String> testClasses = course.katas().stream()
                .flatMap(kata -> TextFiles.under(kata.testSources(), ".java").stream())
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .collect(Collectors.toSet());
        LinkCheck links = new LinkCheck();
        for (Path file : markdownFiles(course)) {
            Page page = new Page(file);
            List<String> found = new ArrayList<>(links.problems(file, page));
            found.addAll(unknown(page, STEP_ID, stepIds, "step"));
            found.addAll(unknown(page, TEST_CLASS, testClasses, "test class"));
            found.forEach(problem -> problems.add(course.relative(file) + ":" + problem));
        }
        return problems;
    }

    private static List<String> sectionProblems(Kata kata) {
        if (!Files.exists(kata.lesson())) {
            return List.of(kata + " has no README.md");
        }
        Lesson lesson = Lesson.of(kata);
        List<String> problems = new ArrayList<>(lesson.entangledCitations());
        for (Step step : kata.steps()) {
            try {
                lesson.hints(step);
            } catch (UserError e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        return problems;
    }

    private static List<Path> markdownFiles(Course course) {
        return TextFiles.under(course.root(), ".md").stream()
                .filter(file -> !course.relative(file).matches("(.*/)?(\\.[^/]+|target|src)/.*"))
                .toList();
    }

    private static List<String> unknown(Page page, Pattern mention, Set<String> known, String what) {
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < page.lines().size(); i++) {
            for (MatchResult name :
                    mention.matcher(page.lines().get(i)).results().toList()) {
                if (!known.contains(name.group())) {
                    problems.add((i + 1) + ": there is no " + what + " " + name.group());
                }
            }
        }
        return problems;
    }
}
