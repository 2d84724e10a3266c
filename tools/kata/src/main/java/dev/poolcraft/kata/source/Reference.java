package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.syntax.Tokens;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The finished layers in {@code solutions}, from which every other state of them is cut. Safe to share. */
public final class Reference {
    private final Course course;
    private final Sources solved;
    private final Map<String, ReferenceFile> parsed = new ConcurrentHashMap<>();

    private Reference(Course course, Sources solved) {
        this.course = course;
        this.solved = solved;
    }

    /** Reads the layers. In a student edition this is a {@link UserError}. */
    public static Reference load(Course course) {
        course.requireReference();
        List<SourceFile> files = new ArrayList<>();
        for (Kata kata : course.allKatas()) {
            Path root = course.referenceSources(kata);
            for (String layer : kata.packages()) {
                Path directory = root.resolve("dev/poolcraft").resolve(layer.replace('.', '/'));
                List<SourceFile> found = Sources.read(kata, root, directory);
                if (found.isEmpty()) {
                    throw new UserError(
                            kata + " is cut from " + course.relative(directory) + ", which holds no source.");
                }
                files.addAll(found);
            }
        }
        return new Reference(course, new Sources(files));
    }

    public Sources solved() {
        return solved;
    }

    /** What a learner starts from. */
    public Sources starters() {
        return withOpen(course.steps());
    }

    /** What a learner starts one kata or track from. */
    public Sources starters(Kata kata) {
        Sources finished = new Sources(solved.of(kata));
        return kata.isTrack() ? TrackStarters.of(course, kata, finished) : cut(finished, kata.steps());
    }

    /** The code as it stands when a learner comes to the step. */
    public Sources before(Step step) {
        return course.kataOf(step).isTrack()
                ? starters()
                : firstSolved(course.steps().indexOf(step));
    }

    /** The code as it stands once the step is solved too. A track's other steps stay broken: none may need another. */
    public Sources after(Step step) {
        if (!course.kataOf(step).isTrack()) {
            return firstSolved(course.steps().indexOf(step) + 1);
        }
        Sources mended = starters();
        for (SourceFile file : solved.holding(step)) {
            mended = mended.with(file);
        }
        return mended;
    }

    /** The layers with the first {@code count} steps of the course solved, and the rest open. */
    public Sources firstSolved(int count) {
        List<Step> steps = course.steps();
        return withOpen(steps.subList(count, steps.size()));
    }

    /** The layers with just these steps open, and the tracks as starters whether or not their steps are named. */
    public Sources withOpen(Collection<Step> open) {
        return new Sources(course.allKatas().stream()
                .map(kata -> kata.isTrack()
                        ? starters(kata)
                        : cut(
                                new Sources(solved.of(kata)),
                                kata.steps().stream().filter(open::contains).toList()))
                .flatMap(sources -> sources.files().stream())
                .toList());
    }

    private Sources cut(Sources finished, List<Step> open) {
        List<SourceFile> withGaps = finished.holding(open);
        return new Sources(finished.files().stream()
                .map(file -> withGaps.contains(file) ? file.withText(parse(file).withOpen(open)) : file)
                .toList());
    }

    /** Whether {@code other} has other code than the reference in any of the step's gaps. */
    public boolean differsIn(Step step, Sources other) {
        return !gapCode(step, solved).equals(gapCode(step, other));
    }

    private static List<String> gapCode(Step step, Sources sources) {
        return sources.holding(step).stream()
                .map(SourceFile::parse)
                .flatMap(file -> step.gaps().stream().flatMap(gap -> file.matching(gap).stream()))
                .flatMap(method -> Tokens.of(method.text()).words().stream())
                .toList();
    }

    /** All that a starter leaves out for the step. */
    public List<AnswerLines> answerTo(Step step) {
        return solved.holding(step).stream()
                .flatMap(file -> parse(file)
                        .answerTo(step)
                        .map(member -> new AnswerLines(file, member.line(), member.lastLine())))
                .toList();
    }

    /** The same in any state of the layers, such as a learner's. A track's step owns its files whole. */
    public static List<AnswerLines> answerIn(Course course, Sources sources, Step step) {
        if (!course.kataOf(step).isTrack()) {
            return new Reference(course, sources).answerTo(step);
        }
        return sources.holding(step).stream()
                .map(file -> new AnswerLines(file, 1, (int) file.text().lines().count()))
                .toList();
    }

    /** The finished version of a file, if the layers have one. */
    public Optional<ReferenceFile> versionOf(SourceFile file) {
        return solved.versionOf(file).map(this::parse);
    }

    private ReferenceFile parse(SourceFile file) {
        return parsed.computeIfAbsent(file.path(), path -> new ReferenceFile(file));
    }

    /** How the katas' folders differ from the starters, line endings aside: a sentence for each file. */
    public List<String> drift() {
        Sources starters = starters();
        Sources actual = Sources.ofLearner(course);
        List<String> problems = new ArrayList<>();
        for (SourceFile starter : starters.files()) {
            String name = course.relative(starter.location());
            Optional<SourceFile> file = actual.versionOf(starter);
            if (file.isEmpty()) {
                problems.add(name + " is missing");
            } else if (!TextFiles.sameLines(file.get().text(), starter.text())) {
                problems.add(name + " differs from the generated starter");
            }
        }
        actual.files().stream()
                .filter(file -> starters.versionOf(file).isEmpty())
                .forEach(file -> problems.add(course.relative(file.location()) + " is not in solutions"));
        return problems;
    }
}
