package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.advice.Diagnosis;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.compile.Fingerprint;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.grade.Grade.Mark;
import dev.poolcraft.kata.handin.CourseCopy;
import dev.poolcraft.kata.handin.Submission;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Verdict;
import dev.poolcraft.race.trace.Frame;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Grades each kata of a submission on the reference's lower layers, so that one mistake costs once. */
public final class Grader implements AutoCloseable {
    private static final Comparator<Grade> WORST_FIRST =
            Comparator.comparingLong(Grade::stepsPassed).thenComparingLong(Grade::stepsBegun);

    private final Course course;
    private final Assignment assignment;
    private final Sources reference;
    private final Settings settings;

    /** By a fingerprint of the kata and the check. */
    private final Map<String, Verdict> shared = new ConcurrentHashMap<>();

    /** One for each job, kept for its warm compiler, which runs none of the submitted code. */
    private final Queue<Engine> idleEngines = new ConcurrentLinkedQueue<>();

    /** The tests get {@code properties} as system properties. */
    public Grader(Course course, Assignment assignment, Path scratch, Map<String, String> properties) {
        this.course = course;
        this.assignment = assignment;
        this.reference = Reference.load(course).solved();
        this.settings = new Settings(scratch, 1, properties, false);
    }

    /** May be called from several threads at once. */
    public Grade grade(Submission submission) {
        List<Check> checks = assignment.checksOf(submission);
        String cause = String.join(" ", submission.problems());
        try {
            if (!submission.copies().isEmpty()) {
                return gradeBestCopy(submission, checks);
            }
        } catch (UserError | UncheckedIOException | CancellationException ofThisMachine) {
            // A full disk, or a JVM that cannot start, is nobody's grade.
            throw ofThisMachine;
        } catch (RuntimeException | StackOverflowError e) {
            cause = "The grader itself failed on it: " + e;
        }
        return new Grade(
                submission.name(),
                List.of("Not graded. " + cause),
                markAll(checks, Failure.of(Failure.Kind.NOT_GRADED, cause)));
    }

    private Grade gradeBestCopy(Submission submission, List<Check> checks) {
        Map<CourseCopy, Grade> grades = new LinkedHashMap<>();
        submission.copies().forEach(copy -> grades.put(copy, grade(submission.name(), copy, checks)));
        // Of two copies that are equally good, the one with the later name is graded: v2 after v1.
        Map.Entry<CourseCopy, Grade> best = grades.entrySet().stream()
                .reduce((one, next) -> WORST_FIRST.compare(one.getValue(), next.getValue()) > 0 ? one : next)
                .orElseThrow();
        List<String> notes = new ArrayList<>(submission.problems());
        if (grades.size() > 1) {
            notes.add(grades.entrySet().stream()
                    .filter(copy -> !copy.getKey().equals(best.getKey()))
                    .map(Grader::describe)
                    .collect(Collectors.joining(
                            " or ",
                            "It holds " + grades.size() + " copies. Graded " + describe(best) + ", not ",
                            ".")));
        }
        assignment.noteOn(submission).ifPresent(notes::add);
        assignment.noteOnBug(submission, best.getValue()).ifPresent(notes::add);
        notes.addAll(best.getValue().notes());
        return new Grade(submission.name(), notes, best.getValue().marks());
    }

    private static String describe(Map.Entry<CourseCopy, Grade> copy) {
        return copy.getKey().place() + " (passes " + copy.getValue().stepsPassed() + ")";
    }

    private Grade grade(String name, CourseCopy copy, List<Check> checks) {
        Engine engine = Objects.requireNonNullElseGet(idleEngines.poll(), () -> Engine.open(course, settings));
        try {
            List<String> notes = new ArrayList<>();
            List<Mark> marks = new ArrayList<>();
            checks.stream()
                    .collect(Collectors.groupingBy(Check::kata, LinkedHashMap::new, Collectors.toList()))
                    .forEach((kata, own) -> marks.addAll(gradeKata(engine, kata, copy.sourcesOf(kata), own, notes)));
            return new Grade(name, notes, marks);
        } finally {
            // Nothing that one submission does to its JVM may touch another's grade.
            engine.discardTestJvms();
            idleEngines.add(engine);
        }
    }

    private List<Mark> gradeKata(
            Engine engine, Kata kata, List<SourceFile> submitted, List<Check> checks, List<String> notes) {
        if (submitted.isEmpty()) {
            String missing = "Kata " + kata.name() + " is missing.";
            notes.add(missing);
            return markAll(checks, Failure.of(Failure.Kind.NOT_GRADED, missing));
        }
        Sources sources = new Sources(Stream.concat(
                        reference.files().stream().filter(file -> !file.kata().equals(kata)), submitted.stream())
                .toList());
        try {
            engine.compile(sources, kata);
        } catch (CompileFailure e) {
            notes.add("Kata " + kata.name() + " does not compile." + firstErrorOf(e.failure()));
            return markAll(checks, e.failure());
        }
        List<Mark> marks = checks.stream()
                .map(check -> mark(check, verdict(engine, sources, check), sources))
                .toList();
        if (marks.stream().anyMatch(mark -> !mark.isStep() && !mark.passed())) {
            notes.add("Kata " + kata.name() + " fails the layering rules.");
        }
        return marks;
    }

    /**
     * Learners who hand in the very same kata, as all do for one that they have not begun, share its passes and its
     * unwritten steps. Any other failure might come from what an earlier kata of the same submission did to the JVM, and
     * must not cost another learner a mark.
     */
    private Verdict verdict(Engine engine, Sources sources, Check check) {
        Fingerprint inputs = new Fingerprint().add(check.testClass());
        sources.of(check.kata())
                .forEach(file -> inputs.add(file.path()).add(file.text().replace("\r\n", "\n")));
        String key = inputs.finish();
        Verdict verdict = Objects.requireNonNullElseGet(shared.get(key), () -> engine.run(sources, check));
        Failure failure = verdict.failure();
        if (failure == null || failure.kind() == Failure.Kind.OPEN_GAP) {
            shared.put(key, verdict);
        }
        return verdict;
    }

    private Mark mark(Check check, Verdict verdict, Sources sources) {
        Failure failure = verdict.failure();
        if (failure == null) {
            return new Mark(check, null, List.of());
        }
        return new Mark(
                check,
                withoutTheReference(failure, sources.of(check.kata())),
                Diagnosis.of(course, sources, check, failure).mistakes());
    }

    /** A race runs through the reference's lower layers, whose lines the learner's feedback must not quote. */
    private static Failure withoutTheReference(Failure failure, List<SourceFile> submitted) {
        Set<String> own = submitted.stream().map(SourceFile::path).collect(Collectors.toSet());
        return failure.withTrace(
                trace -> trace.quotingOnly(frame -> frame.role() == Frame.Role.TEST || own.contains(frame.file())));
    }

    private static String firstErrorOf(Failure failure) {
        String reason =
                StringUtils.substringAfter(failure.message().lines().findFirst().orElse(""), ": ");
        return failure.places().stream()
                .map(place -> " " + FilenameUtils.getName(place.toString()) + ": " + reason)
                .collect(Collectors.joining());
    }

    private static List<Mark> markAll(List<Check> checks, Failure failure) {
        return checks.stream().map(check -> new Mark(check, failure, List.of())).toList();
    }

    @Override
    public void close() {
        idleEngines.forEach(Engine::close);
    }
}
