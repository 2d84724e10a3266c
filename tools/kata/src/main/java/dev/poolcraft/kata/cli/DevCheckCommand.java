package dev.poolcraft.kata.cli;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.display.FailureText;
import dev.poolcraft.kata.display.Style;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.lesson.LessonChecks;
import dev.poolcraft.kata.proof.Claim;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.verdict.Failure;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = {
            "Prove the course sound.",
            "The starters equal the generated ones; the lessons' links, step ids and hints are in order; each step fails"
                    + " with only the earlier ones solved, and passes once it is solved too; each slip fails its step;"
                    + " each right answer passes its step and the layering rules."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  ./kata dev check 04 -v", "  ./kata dev check --only slips,races,rights --rounds 20"})
final class DevCheckCommand extends CourseCommand {
    @Parameters(arity = "0..1", paramLabel = "STEP|KATA", description = "Default: the whole course, tracks included.")
    @Nullable
    String selection;

    @Option(names = "--rounds", paramLabel = "N", description = "Run the tests this many times.")
    int rounds = 1;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            description = "Run only these parts: staircase, slips, races, rights.")
    Set<Claim.Part> only = EnumSet.noneOf(Claim.Part.class);

    @Option(names = "--race-tests", description = "Leave out the plain tests, to see what the race tests catch alone.")
    boolean raceTestsOnly;

    @Option(
            names = {"-v", "--verbose"},
            description = "Show each run, its time and the test that failed.")
    boolean verbose;

    @Mixin
    TestProperties properties = new TestProperties();

    private int problems;

    @Override
    public Integer call() {
        if (rounds < 1) {
            throw new UserError("--rounds should be 1 or more, not " + rounds + ".");
        }
        Course course = course();
        List<Step> steps = selection == null ? course.allSteps() : course.select(selection);
        Reference reference = Reference.load(course);
        if (only.isEmpty()) {
            checkFiles(course, reference, steps);
        }
        List<Claim> claims = Claim.about(course, reference, steps).stream()
                .filter(claim -> only.isEmpty() || only.contains(claim.part()))
                .toList();
        Settings settings =
                Settings.of(course).withProperties(properties.values).onReference(true);
        try (Engine engine = Engine.open(course, settings.forRuns(claims.size()))) {
            for (int round = 1; round <= rounds; round++) {
                playRound(engine, claims, rounds == 1 ? "" : "Round " + round + ": ");
            }
        }
        out().println(problems == 0 ? "No problems." : "Problems: " + problems + ".");
        return problems == 0 ? OK : FAILED;
    }

    private void checkFiles(Course course, Reference reference, List<Step> steps) {
        List<Kata> chosen = course.katasOf(steps);
        List<String> found = Stream.concat(reference.drift().stream(), LessonChecks.problems(course).stream())
                .filter(problem -> mentionsAny(problem, chosen) || chosen.equals(course.allKatas()))
                .toList();
        found.forEach(out()::println);
        problems += found.size();
        out().println("Starters and lessons: " + (found.isEmpty() ? "in order." : "see above."));
    }

    private static boolean mentionsAny(String problem, List<Kata> katas) {
        return katas.stream().anyMatch(kata -> problem.contains(kata.name()));
    }

    private void playRound(Engine engine, List<Claim> claims, String label) {
        long start = System.nanoTime();
        List<Claim> held = new ArrayList<>();
        InParallel.map(
                claims, engine.settings().jvms(), claim -> claim.test(engine, raceTestsOnly), (claim, outcome) -> {
                    report(claim, outcome);
                    if (outcome.holds()) {
                        held.add(claim);
                    }
                });
        problems += claims.size() - held.size();
        List<String> tallies = claims.stream()
                .map(Claim::part)
                .distinct()
                .sorted()
                .map(part -> part.name().toLowerCase(Locale.ROOT) + " " + count(held, part) + "/" + count(claims, part))
                .toList();
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        out().println(label + "Runs as expected: " + String.join(", ", tallies) + " (" + seconds + " s).");
    }

    private static long count(List<Claim> claims, Claim.Part part) {
        return claims.stream().filter(claim -> claim.part() == part).count();
    }

    private void report(Claim claim, Claim.Outcome outcome) {
        Style style = style();
        Failure failure = outcome.verdict().failure();
        if (!outcome.holds()) {
            out().println(style.bad("Not true: ") + claim);
            List<String> why = failure == null ? List.of("All its tests passed.") : FailureText.lines(failure, style);
            why.forEach(line -> out().println("    " + line));
        } else if (verbose) {
            String cause = failure == null ? "" : " [" + failure.kind() + " in " + failure.test() + "]";
            out().printf("%6d ms  %s%s%n", outcome.time().toMillis(), claim, cause);
        }
    }
}
