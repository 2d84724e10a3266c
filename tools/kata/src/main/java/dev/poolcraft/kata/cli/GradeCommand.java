package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TempDirectory;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.grade.Assignment;
import dev.poolcraft.kata.grade.Grade;
import dev.poolcraft.kata.grade.GradeBook;
import dev.poolcraft.kata.grade.Grader;
import dev.poolcraft.kata.grade.Reports;
import dev.poolcraft.kata.grade.Row;
import dev.poolcraft.kata.handin.Roster;
import dev.poolcraft.kata.handin.Submission;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "grade",
        description = {
            "Grade submissions, into grades.csv, grades.json, grades.html and a feedback page for each.",
            "This runs the submitted code with your rights, and is no sandbox: see docs/grading.md."
        },
        footer = {
            "",
            "Examples:",
            "  ./kata grade ~/submissions --out ~/grades",
            "  ./kata grade moodle.zip --due 1.1-2.6 --out ~/grades",
            "  ./kata grade one.zip two/ --out grades"
        })
final class GradeCommand extends CourseCommand {
    private static final int MOST_JOBS_UNASKED = 4;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A folder or an archive, with one learner's work or a whole class's.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the grades go. Earlier ones there are kept, and compared with.")
    Path destination = Path.of("");

    @Option(names = "--due", paramLabel = "STEPS", description = "Grade just these. " + STEPS)
    @Nullable
    String due;

    @Option(names = "--since", paramLabel = "DIR", description = "Compare with the run in this folder, not the last.")
    @Nullable
    Path since;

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
        List<Step> dueSteps = due == null ? null : course.select(due);
        GradeBook book = new GradeBook(destination);
        if (since != null && !Reports.areIn(since)) {
            throw new UserError("There are no grades in " + since + ".");
        }
        Path earlier = Objects.requireNonNullElse(since, book.folder());

        try (TempDirectory scratch = TempDirectory.create()) {
            List<Submission> submissions = Roster.at(course, paths, scratch.path(), book::owns);
            Assignment assignment = new Assignment(course, dueSteps, submissions);
            Path draft = book.newDraft();
            Reports reports = new Reports(draft, Reports.areIn(earlier) ? earlier : null);
            err().println("Submissions to grade: " + submissions.size());
            try (Grader grader = new Grader(course, assignment, scratch.path(), properties.values)) {
                InParallel.map(
                        submissions,
                        jobs,
                        grader::grade,
                        (submission, grade) -> showProgress(reports.add(grade), submissions.size()));
            }
            reports.finish(assignment.columns());
            for (Reports.Group group : reports.movers()) {
                out().println(FailureText.printable(group.title() + ": " + String.join(", ", group.names())));
            }
            book.publish(draft).forEach(file -> out().println("Wrote " + file));
        }
        return OK;
    }

    private void showProgress(Row row, int all) {
        Grade grade = row.grade();
        String line = "[%s/%s] %s: %s of %s steps%s. %s"
                .formatted(
                        ++graded,
                        all,
                        grade.name(),
                        grade.stepsPassed(),
                        grade.stepsDue(),
                        row.movement() == null ? "" : " (" + row.movement() + ")",
                        String.join(" ", grade.notes()));
        err().println(FailureText.printable(line).strip());
    }
}
