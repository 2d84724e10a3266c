package dev.poolcraft.kata.advice;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.source.Handout;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.source.Starters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells which methods the learner has written for each step. For one thread and one version of the sources. */
final class LearnerAnswers {
    private final Course course;
    private final Sources sources;
    private final Map<SourceFile, List<Method>> parsed = new HashMap<>();
    private final Map<Step, List<Method>> answers = new HashMap<>();
    private @Nullable Sources originals;

    LearnerAnswers(Course course, Sources sources) {
        this.course = course;
        this.sources = sources;
    }

    /** The step's gaps and the helpers that they use, without any method that is still as the course wrote it. */
    List<Method> to(Step step) {
        return answers.computeIfAbsent(
                step, key -> course.kataOf(step).isTrack() ? toTrackStep(step) : toKataStep(step));
    }

    /** The broken code is the learner's once they have changed it. Until then, finding the mistake is the exercise. */
    private List<Method> toTrackStep(Step step) {
        Sources starters = new Starters(course).of(course.kataOf(step));
        return sources.holding(step).stream()
                .filter(file ->
                        starters.versionOf(file).filter(file::hasSameCodeAs).isEmpty())
                .flatMap(file -> methodsOf(file).stream())
                .toList();
    }

    private List<Method> toKataStep(Step step) {
        List<Step> steps = course.kataOf(step).steps();
        List<Method> written = sources.holding(step).stream()
                .flatMap(file -> methodsOf(file).stream())
                .filter(method ->
                        originalOf(method).filter(method::hasSameCodeAs).isEmpty())
                .toList();
        List<Method> answer = new ArrayList<>();
        written.stream().filter(method -> method.isGapOf(step)).forEach(answer::add);
        for (int next = 0; next < answer.size(); next++) {
            written.stream()
                    .filter(answer.get(next)::uses)
                    .filter(helper -> !answer.contains(helper) && steps.stream().noneMatch(helper::isGapOf))
                    .forEach(answer::add);
        }
        return answer;
    }

    /** The method as the reference has it or, in an edition, as it was handed out. */
    private Optional<Method> originalOf(Method method) {
        return originals().versionOf(method.file()).stream()
                .flatMap(file -> methodsOf(file).stream())
                .filter(original -> original.key().equals(method.key()))
                .findFirst();
    }

    private Sources originals() {
        if (originals == null) {
            originals = course.hasReference() ? Reference.load(course).solved() : Handout.read(course);
        }
        return originals;
    }

    private List<Method> methodsOf(SourceFile file) {
        return parsed.computeIfAbsent(file, Method::allIn);
    }
}
