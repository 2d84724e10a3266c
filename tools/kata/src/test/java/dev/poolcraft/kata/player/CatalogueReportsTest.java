package dev.poolcraft.kata.player;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import dev.poolcraft.kata.advice.Advice;
import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.compile.Build;
import dev.poolcraft.kata.compile.CompileFailure;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.display.AdviceText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.display.Viewport;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.testrun.TestRequest;
import dev.poolcraft.kata.verdict.Failure;
import dev.poolcraft.race.report.RaceReport;
import dev.poolcraft.race.trace.Ending;
import dev.poolcraft.race.trace.RaceTrace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a learner is shown for each race in the catalogue. */
@Tag("slow")
@Timeout(900)
class CatalogueReportsTest {
    private static final Pattern UNQUOTED =
            Pattern.compile("\\(\\w+\\.java:\\d+\\)|\\b(Layer|Callers|SequentialModel)\\.java");

    private final Course course = Course.at(ScratchCourse.CHECKOUT);
    private final Sources solved = Reference.load(course).solved();

    @Test
    void eachReportFitsAndQuotesWhatWasChangedAndEachPuzzleCanBeSolved() {
        List<Answer> races = Catalogue.load(course).answers().stream()
                .filter(answer -> answer.kind() == Answer.Kind.RACE)
                .toList();
        List<String> problems = new ArrayList<>();
        try (Engine engine = Engine.open(course)) {
            InParallel.map(
                    races,
                    engine.settings().jvms(),
                    race -> problem(race, engine),
                    (race, problem) -> problem.ifPresent(text -> problems.add(race.name() + " " + text)));
        }

        assertThat(races).hasSizeGreaterThan(100);
        assertThat(String.join("\n\n", problems)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "late-cancel-interrupt, set, true",
        "cancel-handshake-with-safety-limit, set, true",
        "cancel-wait-sleeps-and-swallows, cleared, false"
    })
    void aBrokenPromiseAboutAnInterruptSaysWhoLastChangedTheFlag(String name, String change, String value) {
        Answer race = Catalogue.load(course).named(name);
        try (Engine engine = Engine.open(course)) {
            Failure failure = engine.run(race.applyTo(solved), Check.of(course, race.step()), true)
                    .failure();

            assertThat(StringUtils.normalizeSpace(failure.message()))
                    .contains("interrupt flag is last " + change + " by", "interrupt flag = " + value);
        }
    }

    private Optional<String> problem(Answer race, Engine engine) {
        Sources changed = race.applyTo(solved);
        Check check = Check.of(course, race.step());
        Failure failure = engine.run(changed, check, true).failure();
        if (failure == null || failure.trace() == null) {
            return Optional.of("has no trace: " + failure);
        }
        String report = failure.message();
        if (report.lines().count() > RaceReport.HEIGHT
                || report.lines()
                        .anyMatch(
                                line -> line.length() > RaceReport.WIDTH || line.matches("--- .*(, ?|\\.\\w{0,3})"))) {
            return Optional.of("does not fit:\n" + report);
        }
        if (UNQUOTED.matcher(report).find()) {
            return Optional.of("names a line that the learner does not have:\n" + report);
        }
        List<String> advice = AdviceText.lines(Advice.of(course, changed, check, failure), Style.PLAIN);
        List<String> screen = Viewport.USUAL.fit(List.of(), failure, advice, Style.PLAIN);
        if (Viewport.USUAL.rowsOf(screen) > Viewport.USUAL.rows()) {
            return Optional.of("does not fit with its advice:\n" + String.join("\n", screen));
        }
        if (changedMembers(changed).noneMatch(member -> shows(report, member))) {
            return Optional.of("shows no line of what was changed:\n" + report);
        }
        try {
            Build build = engine.compileWithTest(changed, check.kata(), check.testClass());
            return race.guard() && !canBePlayed(failure.trace(), engine, build, check)
                    ? Optional.of("cannot be solved with the player's buttons:\n" + report)
                    : Optional.empty();
        } catch (CompileFailure e) {
            throw new AssertionError(e);
        }
    }

    /** The methods and fields that the reference does not have just so. */
    private Stream<BodyDeclaration<?>> changedMembers(Sources changed) {
        return changed.files().stream()
                .filter(file -> !solved.files().contains(file))
                .flatMap(file -> {
                    List<BodyDeclaration<?>> before =
                            members(solved.versionOf(file).orElseThrow());
                    return members(file).stream().filter(member -> !before.contains(member));
                });
    }

    private static List<BodyDeclaration<?>> members(SourceFile file) {
        ParserConfiguration java =
                new ParserConfiguration().setLanguageLevel(null).setAttributeComments(false);
        return new JavaParser(java)
                .parse(file.text()).getResult().orElseThrow().stream()
                        .filter(node -> node instanceof CallableDeclaration || node instanceof FieldDeclaration)
                        .<BodyDeclaration<?>>map(BodyDeclaration.class::cast)
                        .toList();
    }

    /** A row names a line by its method, which it may shorten, and its number. A field has no line that runs. */
    private static boolean shows(String report, BodyDeclaration<?> member) {
        if (member instanceof FieldDeclaration field) {
            return Pattern.compile("\\b" + field.getVariable(0).getName() + "\\b")
                    .matcher(report)
                    .find();
        }
        String name = StringUtils.left(member.asCallableDeclaration().getNameAsString(), 19);
        return IntStream.rangeClosed(
                        member.getBegin().orElseThrow().line, member.getEnd().orElseThrow().line)
                .anyMatch(line -> Pattern.compile("\\b" + name + "\\w*~?:" + line + " ")
                        .matcher(report)
                        .find());
    }

    /** From the schedule with which the puzzle opens, presses the buttons that lead towards the solution. */
    private static boolean canBePlayed(RaceTrace solution, Engine engine, Build build, Check check) {
        String schedule = solution.opening();
        while (true) {
            RaceTrace trace = engine.steer(build, check, new TestRequest.Steering(solution.test(), schedule))
                    .replay()
                    .trace();
            if (trace.ending().kind() != Ending.Kind.PASSED) {
                return true;
            }
            int made = schedule.length();
            Optional<String> next = Playback.of(trace).moments().stream()
                    .flatMap(moment -> moment.moves().stream())
                    .map(Moment.Move::schedule)
                    .filter(move -> move.length() > made && (solution.schedule() + "-").startsWith(move + "-"))
                    .max(Comparator.comparingInt(String::length));
            if (next.isEmpty()) {
                return false;
            }
            schedule = next.get();
        }
    }
}
