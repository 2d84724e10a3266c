package dev.poolcraft.kata.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.kata.advice.ReferenceEdits;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.maven.Maven;
import dev.poolcraft.kata.source.GapFinder;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Check your JDK, Maven and the course's files.")
final class DoctorCommand extends CourseCommand {
    private static final Pattern MAVEN_VERSION = Pattern.compile("Apache Maven ((\\d+)\\.(\\d+)[\\w.-]*)");

    /** Returns what it found if all is well, and throws what is wrong otherwise. */
    private interface Examination {
        String finding() throws IOException, CompileFailure;
    }

    private boolean healthy = true;

    @Override
    public Integer call() {
        Course course = course();
        Kata last = course.lastKata();
        examine("Java", () -> System.getProperty("java.version") + " in " + System.getProperty("java.home"));
        examine("Maven", DoctorCommand::maven);
        examine("Files", () -> files(course));
        examine("Reference", () -> reference(course));
        try (Engine engine = Engine.open(course, Settings.of(course).forRuns(1))) {
            if (examine(
                    "Compiler",
                    () -> engine.compile(Sources.ofLearner(course), last)
                                    .layers()
                                    .size() + " layers compile")) {
                examine("Tests", () -> tests(course, engine));
            }
        }
        out().println(healthy ? "Set-up is fine." : "Put the first problem right, then run this again.");
        return healthy ? OK : FAILED;
    }

    /** Returns whether all is well with this subject. */
    private boolean examine(String subject, Examination examination) {
        Style style = style();
        String problem;
        try {
            out().printf("%s       %-10s %s%n", style.good("ok"), subject, examination.finding());
            return true;
        } catch (CompileFailure e) {
            problem = String.join("\n", FailureText.lines(e.failure(), style));
        } catch (UserError | IOException | UncheckedIOException e) {
            problem = e instanceof UserError ? e.getMessage() : e.toString();
        }
        healthy = false;
        out().printf("%s  %-10s %s%n", style.bad("PROBLEM"), subject, problem);
        return false;
    }

    private static String maven() throws IOException {
        Process maven = Maven.command(List.of("--version")).start();
        String said = new String(maven.getInputStream().readAllBytes(), UTF_8).strip();
        Matcher version = MAVEN_VERSION.matcher(said);
        if (!version.find() || (Integer.parseInt(version.group(2)) == 3 && Integer.parseInt(version.group(3)) < 8)) {
            throw new UserError("The course needs Maven 3.8 or newer, and 'mvn --version' said: " + said);
        }
        return version.group(1);
    }

    private static String files(Course course) {
        for (SourceFile file : Sources.ofLearner(course).files()) {
            if (file.text().startsWith("\uFEFF")) {
                throw new UserError(course.relative(file.location())
                        + " starts with a byte-order mark, which Maven refuses. Save it as UTF-8 without one.");
            }
        }
        new GapFinder(course).requireGaps(course.steps());
        return "the methods of all " + course.steps().size() + " steps are in place";
    }

    private static String reference(Course course) {
        List<String> edits = course.katas().stream()
                .flatMap(kata -> ReferenceEdits.uncommitted(course, kata).stream())
                .toList();
        if (!edits.isEmpty()) {
            throw new UserError(String.join("\n", edits));
        }
        return course.hasReference() ? "present" : "absent from this edition";
    }

    private static String tests(Course course, Engine engine) {
        Failure failure = engine.run(
                        Sources.ofLearner(course),
                        Check.of(course, course.steps().get(0)))
                .failure();
        if (failure != null && failure.test() == null) {
            throw new UserError("No test of the first step could start. " + failure.message());
        }
        return "they run, in a JVM of their own";
    }
}
