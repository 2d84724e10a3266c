package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.grade.Grade;
import dev.poolcraft.kata.grade.Grader;
import dev.poolcraft.kata.grade.Reports;
import dev.poolcraft.kata.grade.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "grade",
        description = {
            "Grade submissions, into grades.csv, grades.json and grades.html.",
            "This runs the submitted code with your rights, and is no sandbox: see docs/grading.md."
        },
        footer = {
            "",
            "Examples:",
            "  ./kata grade ~/submissions --out ~/grades",
            "  ./kata grade one.zip two/ --out grades"
        })
final class GradeCommand extends CourseCommand {
    private static final int MOST_JOBS_UNASKED = 4;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A submission (a folder or a zip), or a folder of them.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where the three files go.")
    Path destination = Path.of("");

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Submissions graded at once. Default: one a core, up to 4.")
    int jobs = Math.min(MOST_JOBS_UNASKED, Runtime.getRuntime().availableProcessors());

    @Mixin
    TestProperties properties = new TestProperties();

    private int graded;

    @Override
    public Integer call() throws IOException {
        Course course = course();
        course.requireReference();
        if (jobs < 1) {
            throw new UserError("--jobs should be 1 or more, not " + jobs + ".");
        }
        List<Submission> submissions = Submission.at(course, paths, destination);
        if (Files.isRegularFile(destination) || !Files.isWritable(Files.createDirectories(destination))) {
            throw new UserError("--out should be a folder that can be written to, and " + destination + " is not.");
        }
        // Reports are drafted here too, so that a run that is cut short leaves the last grades whole.
        Path scratch = Files.createTempDirectory("poolcraft-grade");
        try (Grader grader = new Grader(course, scratch, properties.values)) {
            err().println("Submissions to grade: " + submissions.size());
            try (Reports reports = new Reports(scratch, grader.columns())) {
                InParallel.map(submissions, jobs, grader::grade, (submission, grade) -> {
                    reports.add(grade);
                    showProgress(course, grade, submissions.size());
                });
            }
            Reports.publish(scratch, destination).forEach(file -> out().println("Wrote " + file));
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
        return OK;
    }

    private void showProgress(Course course, Grade grade, int all) {
        String line = "[%s/%s] %s: %s of %s steps. %s"
                .formatted(
                        ++graded,
                        all,
                        grade.name(),
                        grade.stepsPassed(),
                        course.steps().size(),
                        String.join(" ", grade.notes()));
        err().println(FailureText.printable(line).strip());
    }
}
