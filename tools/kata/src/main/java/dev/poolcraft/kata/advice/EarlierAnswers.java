package dev.poolcraft.kata.advice;

import dev.poolcraft.kata.advice.Diagnosis.EarlierAnswer;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the earlier answers that a failure ran through. One can pass its own tests, and still break a later step. */
final class EarlierAnswers {
    private static final Pattern MENTION = Pattern.compile("(\\w+\\.java):(\\d{1,9})");

    private record Line(String fileName, int number) {}

    private EarlierAnswers() {}

    static List<EarlierAnswer> behind(Course course, LearnerAnswers answers, Step step, Failure failure) {
        if (course.kataOf(step).isTrack()) {
            return List.of();
        }
        List<Step> earlier = course.steps().subList(0, course.steps().indexOf(step));
        Map<String, EarlierAnswer> byMethod = new LinkedHashMap<>();
        for (Line line : linesOf(failure)) {
            for (Step other : earlier) {
                if (other.gaps().stream().anyMatch(gap -> gap.fileName().equals(line.fileName()))) {
                    answers.to(other).stream()
                            .filter(method -> method.file().path().endsWith("/" + line.fileName())
                                    && method.contains(line.number()))
                            .forEach(method -> byMethod.putIfAbsent(
                                    method.key(),
                                    new EarlierAnswer(
                                            other, method.name(), method.file().place(line.number()))));
                }
            }
        }
        return List.copyOf(byMethod.values());
    }

    /** Nearest to the failure first: the stack, the message from its end, and then all of the failing schedule. */
    private static List<Line> linesOf(Failure failure) {
        List<Line> lines = new ArrayList<>();
        RaceTrace trace = failure.trace();
        if (trace != null) {
            trace.frames().forEach(frame -> lines.add(new Line(frame.fileName(), frame.line())));
        }
        lines.addAll(mentionsIn(failure.message()));
        Collections.reverse(lines);
        lines.addAll(0, mentionsIn(failure.places().toString()));
        return lines.stream().distinct().toList();
    }

    private static List<Line> mentionsIn(String text) {
        return MENTION.matcher(text)
                .results()
                .map(mention -> new Line(mention.group(1), Integer.parseInt(mention.group(2))))
                .toList();
    }
}
