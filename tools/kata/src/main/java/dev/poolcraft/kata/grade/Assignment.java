package dev.poolcraft.kata.grade;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.handin.Submission;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps on which each submission is marked: those that are due, and that its edition did not hand out filled in. */
public final class Assignment {
    private final Course course;
    private final @Nullable List<Step> due;

    /** What more than half of the class was assigned, or else the whole course. */
    private final List<Step> usual;

    private final List<Check> columns;

    /** @param due null for all that each learner was assigned */
    public Assignment(Course course, @Nullable List<Step> due, List<Submission> submissions) {
        this.course = course;
        this.due = due;
        List<Submission> readable = submissions.stream()
                .filter(submission -> !submission.copies().isEmpty())
                .toList();
        this.usual = readable.stream()
                .flatMap(submission -> submission.edition().stream())
                .collect(Collectors.groupingBy(edition -> edition.assignedSteps(course), Collectors.counting()))
                .entrySet()
                .stream()
                .filter(edition -> edition.getValue() * 2 > readable.size())
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(course.steps());
        Set<Step> all = new HashSet<>();
        submissions.forEach(submission -> all.addAll(stepsOf(submission)));
        this.columns = course.allKatas().stream()
                .filter(kata -> kata.steps().stream().anyMatch(all::contains))
                .flatMap(kata -> Stream.concat(
                        kata.steps().stream().filter(all::contains).map(step -> Check.of(course, step)),
                        Check.ofLayering(kata)))
                .toList();
    }

    /** All that anybody is marked on: steps, and the layering rules of their katas. */
    public List<Check> columns() {
        return columns;
    }

    List<Check> checksOf(Submission submission) {
        List<Step> steps = stepsOf(submission);
        List<Kata> katas = course.katasOf(steps);
        return columns.stream()
                .filter(check -> check.step() == null ? katas.contains(check.kata()) : steps.contains(check.step()))
                .toList();
    }

    /** Says so if a step that came finished fails, since the count of steps would hardly show it. */
    Optional<String> noteOnBug(Submission submission, Grade grade) {
        return submission
                .edition()
                .filter(edition -> grade.steps()
                        .anyMatch(mark -> !mark.passed()
                                && edition.hasFilledIn(
                                        Objects.requireNonNull(mark.check().step()), course)))
                .map(edition -> "The planted bug is not fixed: a step that came finished fails.");
    }

    /** Says so if the submission is marked differently from the class, or on a guess. */
    Optional<String> noteOn(Submission submission) {
        if (stepsOf(submission).isEmpty()) {
            return Optional.of("Its edition has all the steps that are due filled in.");
        }
        if (usual.equals(course.steps()) || submission.copies().isEmpty()) {
            return Optional.empty();
        }
        if (submission.edition().isEmpty()) {
            return Optional.of("It lacks " + Edition.FILE_NAME + ", so it is marked on the same steps as the class.");
        }
        return assignedTo(submission).equals(usual)
                ? Optional.empty()
                : Optional.of("Its edition assigns other steps than that of the class.");
    }

    private List<Step> stepsOf(Submission submission) {
        List<Step> assigned = assignedTo(submission);
        // Every edition hands the tracks out unsolved, so any of their steps can be due.
        return due == null
                ? assigned
                : due.stream()
                        .filter(step ->
                                assigned.contains(step) || course.kataOf(step).isTrack())
                        .toList();
    }

    private List<Step> assignedTo(Submission submission) {
        return submission
                .edition()
                .map(edition -> edition.assignedSteps(course))
                .orElse(usual);
    }
}
