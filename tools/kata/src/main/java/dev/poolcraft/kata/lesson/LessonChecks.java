package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code ./kata dev check} proves about the course's Markdown. */
public final class LessonChecks {
    /** The leading zero tells a step from a measurement; the look-arounds rule out 1.04.5 and 10:04.5. */
    private static final Pattern STEP_ID = Pattern.compile("(?<![\\w.:,])0\\d\\.\\d+(?!\\w|\\.\\d)");

    private static final Pattern TEST_CLASS = Pattern.compile("\\b(?:Step\\d\\d_|Kata\\d\\d)\\w*Test\\b");

    private static final Pattern CATALOGUE_ENTRY = Pattern.compile("(?<=`\\./kata why )[a-z]+(?:-\\w+)+");

    private LessonChecks() {}

    /**
     * A line for each step that lacks a part, example that does not compile, broken link, badly placed citation,
     * and mention of a step, test class or catalogue entry that does not exist.
     */
    public static List<String> problems(Course course) {
        List<String> problems = new ArrayList<>();
        ExampleCheck examples = new ExampleCheck();
        course.allKatas().forEach(kata -> problems.addAll(lessonProblems(course, kata, examples)));
        problems.addAll(examples.problems());

        Set<String> stepIds = course.allSteps().stream().map(Step::id).collect(Collectors.toSet());
        Set<String> testClasses = course.allKatas().stream()
                .flatMap(kata -> TextFiles.under(kata.testSources(), ".java").stream())
                .map(file -> file.getFileName().toString().replace(".java", ""))
                .collect(Collectors.toSet());
        Set<String> entries =
                Catalogue.load(course).answers().stream().map(Answer::name).collect(Collectors.toSet());
        Links links = new Links();
        for (Path file : markdownFiles(course)) {
            Block page = Block.read(file);
            List<String> found = new ArrayList<>(links.problems(file, page));
            found.addAll(unknown(page, STEP_ID, stepIds, "step"));
            found.addAll(unknown(page, TEST_CLASS, testClasses, "test class"));
            found.addAll(unknown(page, CATALOGUE_ENTRY, entries, "catalogue entry"));
            found.forEach(problem -> problems.add(course.relative(file) + ":" + problem));
        }
        return problems;
    }

    private static List<String> lessonProblems(Course course, Kata kata, ExampleCheck examples) {
        Path path = kata.lesson();
        List<String> problems = new ArrayList<>();
        for (Path file : List.of(path, Lesson.hintsFile(path))) {
            if (!Files.exists(file)) {
                return List.of(course.relative(file) + " is missing");
            }
            citationsInsideSentences(Block.read(file))
                    .forEach(problem -> problems.add(course.relative(file) + ":" + problem));
        }
        Lesson lesson = Lesson.of(kata);
        examples.add(course.relative(path), Block.read(path));
        kata.steps().forEach(step -> tryToRead(() -> lesson.section(step), problems));
        tryToRead(lesson::questions, problems);
        return problems;
    }

    private static void tryToRead(Runnable reading, List<String> problems) {
        try {
            reading.run();
        } catch (UserError e) {
            problems.add(String.valueOf(e.getMessage()));
        }
    }

    /** A line for each citation that an edition could not leave out without breaking a sentence. */
    private static List<String> citationsInsideSentences(Block page) {
        return inEachLine(
                page,
                line -> Lesson.needsReference(line) && !line.strip().matches("\\p{Lu}.*\\.")
                        ? Stream.of("an edition drops a line that cites './kata why', so make it whole sentences")
                        : Stream.empty());
    }

    private static List<Path> markdownFiles(Course course) {
        return TextFiles.under(course.root(), ".md").stream()
                .filter(file -> !course.relative(file).matches("(.*/)?(\\.[^/]+|target|src)/.*"))
                .toList();
    }

    private static List<String> unknown(Block page, Pattern mention, Set<String> known, String what) {
        return inEachLine(
                page,
                line -> mention.matcher(line)
                        .results()
                        .map(MatchResult::group)
                        .filter(name -> !known.contains(name))
                        .map(name -> "there is no " + what + " " + name));
    }

    /** Puts the number of its line before each problem. */
    private static List<String> inEachLine(Block page, Function<String, Stream<String>> problems) {
        List<String> lines = page.source().lines().toList();
        return IntStream.range(0, lines.size())
                .boxed()
                .flatMap(i -> problems.apply(lines.get(i)).map(problem -> (i + 1) + ": " + problem))
                .toList();
    }
}
