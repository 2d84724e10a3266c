package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.grade.Grade.Mark;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;

/** Grades each kata of a submission on the reference's lower layers, so that one mistake costs once. */
public final class Grader implements AutoCloseable {
    private final Course course;
    private final Sources reference;
    private final Settings settings;
    private final List<Check> columns;

    /** One for each job, kept for its warm compiler, which runs none of the submitted code. */
    private final Queue<Engine> idleEngines = new ConcurrentLinkedQueue<>();

    /** The tests get {@code properties} as system properties. */
    public Grader(Course course, Path scratch, Map<String, String> properties) {
        this.course = course;
        this.reference = Reference.load(course).solved();
        this.settings = new Settings(scratch, 1, properties, false);
        this.columns = Check.of(course, course.steps()).stream()
                .filter(check -> check.step() != null || check.isLayering())
                .toList();
    }

    /** What each submission is marked on. */
    public List<Check> columns() {
        return columns;
    }

    /** May be called from several threads at once. */
    public Grade grade(Submission submission) {
        SubmittedFiles files;
        try {
            files = SubmissionReader.read(course, submission.path());
        } catch (UserError refused) {
            Failure failure = notGraded(refused);
            return new Grade(
                    submission.name(),
                    List.of("Not graded. " + failure.message()),
                    columns.stream().map(check -> new Mark(check, failure)).toList());
        }
        Engine engine = Objects.requireNonNullElseGet(idleEngines.poll(), () -> Engine.open(course, settings));
        try {
            List<String> notes = new ArrayList<>();
            List<Mark> marks = new ArrayList<>();
            course.katas().forEach(kata -> marks.addAll(gradeKata(engine, files, kata, notes)));
            return new Grade(submission.name(), notes, marks);
        } finally {
            // Nothing that one submission does to its JVM may touch another's grade.
            engine.discardTestJvms();
            idleEngines.add(engine);
        }
    }

    private List<Mark> gradeKata(Engine engine, SubmittedFiles files, Kata kata, List<String> notes) {
        Sources sources;
        try {
            sources = onReference(kata, files.of(kata));
            engine.compile(sources, kata);
        } catch (UserError unreadable) {
            notes.add(notGraded(unreadable).message());
            return mark(kata, check -> new Mark(check, notGraded(unreadable)));
        } catch (CompileFailure e) {
            notes.add("Kata " + kata.name() + " does not compile.");
            return mark(kata, check -> new Mark(check, e.failure()));
        }
        List<Mark> marks =
                mark(kata, check -> new Mark(check, engine.run(sources, check).failure()));
        if (marks.stream().anyMatch(mark -> !mark.isStep() && !mark.passed())) {
            notes.add("Kata " + kata.name() + " fails the layering rules.");
        }
        return marks;
    }

    private Sources onReference(Kata kata, List<SourceFile> submitted) {
        return new Sources(Stream.concat(
                        reference.files().stream().filter(file -> !file.kata().equals(kata)), submitted.stream())
                .toList());
    }

    private List<Mark> mark(Kata kata, Function<Check, Mark> marking) {
        return columns.stream()
                .filter(check -> check.kata().equals(kata))
                .map(marking)
                .toList();
    }

    private static Failure notGraded(UserError cause) {
        return Failure.of(Failure.Kind.NOT_GRADED, String.valueOf(cause.getMessage()));
    }

    @Override
    public void close() {
        idleEngines.forEach(Engine::close);
    }
}
