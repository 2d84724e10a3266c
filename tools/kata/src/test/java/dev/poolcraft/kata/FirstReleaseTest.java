package dev.poolcraft.kata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.poolcraft.kata.cli.ScratchCourse;
import dev.poolcraft.kata.cli.ScratchCourse.Result;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.engine.Engine;
import dev.poolcraft.kata.engine.InParallel;
import dev.poolcraft.kata.engine.Settings;
import dev.poolcraft.kata.handin.Packing;
import dev.poolcraft.kata.rewrite.Merge;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.kata.source.Catalogue;
import dev.poolcraft.kata.source.Handout;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import dev.poolcraft.kata.verdict.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users stored with release 0.1.0 opens whole today. That release comes from Git's history, and its own runner
 * makes the answers, the backups and the edition.
 */
@Tag("slow")
@Timeout(900)
@DisabledOnOs(OS.WINDOWS)
class FirstReleaseTest {
    private static final String RELEASE = "3e9302d";
    private static final String ONBOARDING = "3.7,4.7,5.3,6.3";
    private static final String SIZING = "02-ctl-bits/src/main/java/dev/poolcraft/ctl/Sizing.java";
    private static final String ATTEMPT = "return 42; // My attempt.";

    @TempDir
    static Path folder;

    /** A clone of that release, in which an attempt at one step was followed by {@code solve all}. */
    private static ScratchCourse old;

    private static ScratchCourse today;

    @BeforeAll
    static void workWithTheFirstRelease() throws Exception {
        boolean hasHistory = Git.run(ScratchCourse.CHECKOUT, "cat-file", "-e", RELEASE) == 0;
        Assumptions.assumeTrue(hasHistory || System.getenv("CI") != null, "This copy of the course has no history");
        today = new ScratchCourse(ScratchCourse.CHECKOUT.toAbsolutePath().normalize());
        old = new ScratchCourse(folder.resolve("old"));
        git(folder, "init", "old");
        git(old.root(), "fetch", today.root().toString(), "HEAD:refs/heads/today");
        git(old.root(), "checkout", "-b", "learner", RELEASE);
        runOldKata("export", "../edition", "--open", ONBOARDING);
        old.edit(SIZING, "throw Gap.open(\"02.6\");", ATTEMPT);
        runOldKata("solve", "all");
        git(old.root(), "commit", "-a", "-m", "My work");
    }

    @Test
    void aSolvedCloneTakesTheUpdatePassesEveryStepAndUndoesItsOldBackup() throws Exception {
        ScratchCourse clone = new ScratchCourse(folder.resolve("clone"));
        git(folder, "clone", "old", "clone");
        FileUtils.copyDirectory(
                old.root().resolve(".kata/backups").toFile(),
                clone.root().resolve(".kata/backups").toFile());

        // It may end with conflicts, which are for the update to settle.
        Git.run(clone.root(), "pull", "--no-rebase", "--no-commit", "origin", "today");
        assertThat(run(clone, "update").out()).doesNotContain("both changed", "in your editor");

        run(clone, "check", "all");
        run(clone, "demo", "pool", clone.root().resolve("docs").toString());
        run(clone, "undo");
        assertThat(clone.root().resolve(SIZING)).content().contains(ATTEMPT);
        assertThat(run(clone, "list").out()).contains("FAIL  02.6", "0 of 56 steps done");
    }

    @Test
    void aSolvedCloneThatIsHandedInAsItIsGetsFullMarks() {
        assertThat(grade(old.root())).contains("56 of 56 steps.\n");
    }

    @Test
    void everyRightAnswerOfItsCatalogueStillPassesItsStep() {
        Course then = old.course();
        Course now = today.course();
        Reference reference = Reference.load(then);
        Sources handedOut = reference.starters();
        Sources starters = Reference.load(now).starters();
        List<Answer> right = Catalogue.load(then).answers().stream()
                .filter(answer -> answer.kind() == Answer.Kind.RIGHT)
                .toList();
        Map<String, Failure> refused = new TreeMap<>();
        // Each answer changes one file or two, and shares the rest with all the others.
        Map<SourceFile, Optional<SourceFile>> merged = new ConcurrentHashMap<>();
        Function<Answer, Sources> updated = answer -> {
            Sources sources = starters;
            for (SourceFile mine : answer.applyTo(reference.solved()).files()) {
                sources = merged.computeIfAbsent(mine, file -> merge(handedOut, file, starters))
                        .map(sources::with)
                        .orElse(sources);
            }
            return sources;
        };

        try (Engine engine = Engine.open(now, new Settings(folder.resolve("engine"), 2, Map.of(), false))) {
            InParallel.map(
                    right,
                    engine.settings().jvms(),
                    answer -> engine.run(
                            updated.apply(answer),
                            Check.of(now, now.step(answer.step().id()))),
                    (answer, verdict) -> refused.compute(answer.name(), (name, none) -> verdict.failure()));
        }

        assertThat(right).hasSizeGreaterThan(50);
        assertThat(refused).isEmpty();
    }

    @Test
    void anEditionGradesAndTakesTheUpdateWithItsWork() throws Exception {
        ScratchCourse edition = new ScratchCourse(folder.resolve("edition"));
        assertThat(grade(edition.root())).contains("0 of 4 steps.\n");
        Course then = old.course();
        Sources work = Reference.load(then).withOpen(then.select("5.3,6.3"));
        ScratchCourse.write(edition.root(), work);
        Path ownTest =
                Files.writeString(edition.root().resolve("03-worker-aqs/src/test/java/MyTest.java"), "class MyTest {}");
        assertThat(grade(edition.root())).contains("2 of 4 steps.\n");

        assertThat(run(today, "update", "--into", edition.root().toString()).out())
                .doesNotContain("You ");

        assertThat(run(edition, "score").out()).contains("2 of 4 steps done");
        assertThat(ownTest).hasContent("class MyTest {}");
        Path fresh = folder.resolve("fresh");
        run(today, "export", fresh.toString(), "--open", ONBOARDING);
        Map<String, byte[]> expected = Packing.filesIn(fresh);
        Map<String, byte[]> updated = Packing.filesIn(edition.root());
        updated.remove(edition.course().relative(ownTest));
        List<String> withWork = work.holding(then.select("3.7,4.7")).stream()
                .map(ScratchCourse::pathOf)
                .toList();
        assertThat(Stream.concat(updated.keySet().stream(), expected.keySet().stream())
                        .distinct()
                        .filter(path -> !Arrays.equals(updated.get(path), expected.get(path))))
                .filteredOn(path -> !path.equals(Handout.FILE_NAME))
                .containsExactlyInAnyOrderElementsOf(withWork);
    }

    /** Empty if the course no longer has the file. */
    private static Optional<SourceFile> merge(Sources handedOut, SourceFile mine, Sources starters) {
        String base = handedOut.versionOf(mine).orElseThrow().text();
        return starters.files().stream()
                .filter(starter -> starter.path().equals(mine.path()))
                .findAny()
                .map(starter -> starter.withText(
                        Merge.of(mine.path(), base, mine.text(), starter.text()).text()));
    }

    private static String grade(Path submission) {
        return run(
                        today,
                        "grade",
                        submission.toString(),
                        "--out",
                        folder.resolve("grades-" + UUID.randomUUID()).toString())
                .err();
    }

    private static Result run(ScratchCourse course, String... arguments) {
        Result result = course.kata(arguments);
        assertThat(result.exitCode()).as(result.out() + result.err()).isZero();
        return result;
    }

    private static void git(Path directory, String... arguments) throws InterruptedException {
        assertThat(Git.run(directory, arguments))
                .as("git " + List.of(arguments))
                .isZero();
    }

    private static void runOldKata(String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = new ProcessBuilder(ArrayUtils.insert(0, arguments, "sh", "kata"))
                .directory(old.root().toFile())
                .redirectErrorStream(true);
        // That release has no .mvn/jvm.config, and takes longer to build without this.
        command.environment().merge("MAVEN_OPTS", " -XX:TieredStopAtLevel=1", String::concat);
        Process kata = command.start();
        String said = new String(kata.getInputStream().readAllBytes(), UTF_8);
        assertThat(kata.waitFor()).as(said).isZero();
    }
}
