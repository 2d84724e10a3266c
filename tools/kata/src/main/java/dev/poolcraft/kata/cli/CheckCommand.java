package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.advice.Advice;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.display.AdviceText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.display.Viewport;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.CheckResult;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.engine.Progress;
import dev.poolcraft.kata.engine.Route;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.kata.verdict.Json;
import dev.poolcraft.kata.verdict.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Run the tests of a step, a kata or the whole course.",
            "Test classes that you add under a kata's src/test/java run too. Name one to run it alone."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata check 4.6", "  ./kata check 04 --json", "  ./kata check 4.6 -Drace.preemptions=3"})
final class CheckCommand extends CourseCommand {
    @Parameters(arity = "0..1", paramLabel = "STEP|KATA|all|CLASS", description = "Default: your current step.")
    @Nullable
    String selection;

    @Option(names = "--json", description = "Print the results as JSON.")
    boolean json;

    @Option(names = "--reference", description = "Test the reference solution instead of your code.")
    boolean reference;

    @Option(
            names = "--answer",
            paramLabel = "NAME",
            description = "Test the reference with this catalogue entry applied.")
    @Nullable
    String answerName;

    @Mixin
    TestProperties properties = new TestProperties();

    private record Document(int version, boolean passed, List<CheckResult> checks) {}

    private final List<CheckResult> results = new ArrayList<>();
    private final Map<Check, Failure> explained = new LinkedHashMap<>();

    @Override
    public Integer call() {
        Course course = course();
        Answer answer = answerName == null ? null : Catalogue.load(course).named(answerName);
        reference |= answer != null;
        Sources base = reference ? Reference.load(course).solved() : Sources.ofLearner(course);
        Sources sources = answer == null ? base : answer.applyTo(base);
        List<Check> checks = selectedChecks(course, answer);
        Settings settings =
                Settings.of(course).withProperties(properties.values).onReference(reference);

        try (Engine engine = Engine.open(course, settings.forRuns(checks.size()))) {
            Progress progress = new Progress(course, engine);
            if (selection == null && !reference) {
                checkCurrent(course, progress, sources);
            }
            InParallel.map(
                    checks,
                    engine.settings().jvms(),
                    check -> progress.rerun(sources, check),
                    (check, verdict) -> report(check, verdict));
        }

        boolean passed = results.stream().allMatch(result -> result.failure() == null);
        if (json) {
            out().println(Json.PUBLISHED.toJson(new Document(Json.VERSION, passed, results)));
        } else {
            explained.forEach(
                    (check, failure) -> explain(course, sources, check, failure).forEach(out()::println));
        }
        return passed ? OK : FAILED;
    }

    /** What to run besides the current step, which is found by running the steps in turn. */
    private List<Check> selectedChecks(Course course, @Nullable Answer answer) {
        List<Check> own = course.allKatas().stream()
                .flatMap(kata -> Check.ofOwn(kata).stream())
                .toList();
        if (selection == null) {
            return reference ? Check.of(course, answer == null ? course.steps() : List.of(answer.step())) : own;
        }
        List<Check> named = own.stream()
                .filter(check -> check.simpleName().equals(selection))
                .toList();
        if (!named.isEmpty()) {
            return named;
        }
        List<Step> steps = course.select(selection);
        List<Kata> katas = course.katasOf(steps);
        return Stream.concat(
                        Check.of(course, steps).stream(), own.stream().filter(check -> katas.contains(check.kata())))
                .toList();
    }

    private void checkCurrent(Course course, Progress progress, Sources sources) {
        Optional<Progress.Failing> first = progress.firstFailing(sources, Route.of(course));
        first.ifPresent(current -> report(current.check(), Verdict.of(current.failure())));
        if (first.isEmpty() && !json) {
            out().println("Every step passes.");
        }
    }

    private void report(Check check, Verdict verdict) {
        Failure failure = verdict.failure();
        results.add(CheckResult.of(check, failure));
        if (json) {
            return;
        }
        Style style = style();
        if (failure == null) {
            int tests = verdict.testsPassed();
            out().println(style.good("pass") + "  " + check + " (" + tests + (tests == 1 ? " test)" : " tests)"));
            return;
        }
        out().println(style.bad("FAIL") + "  " + check);

        // One compile error fails many checks.
        boolean isRepeat = failure.isCompileError() && explained.containsValue(failure);
        // A learner's later failures mostly follow from the first. An author wants them all.
        if (!isRepeat && (reference || check.isOwn() || explained.isEmpty())) {
            explained.put(check, failure);
        }
    }

    private List<String> explain(Course course, Sources sources, Check check, Failure failure) {
        // A single result has just named its check.
        List<String> heading = results.size() == 1 ? List.of() : List.of("", style().strong(check.toString()));
        List<String> advice = reference || check.isOwn()
                ? List.of()
                : AdviceText.lines(Advice.of(course, sources, check, failure), style());
        return Viewport.USUAL.fit(heading, failure, advice, style());
    }
}
