package dev.poolcraft.kata.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.poolcraft.kata.Git;
import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.rewrite.TreeMerge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows "Taking a course update" in docs/learner-work.md, with real git. */
class CourseUpdateTest extends ShelfCourseFixture {
    private static final String MINE = "return String.join(\", \", books); // Mine.";

    private Path upstream;
    private Path clone;

    @BeforeEach
    void cloneAndWorkHalfway() throws Exception {
        upstream = root;
        clone = scratch.resolve("clone");
        write(".gitignore", ".kata/\n");
        git("init");
        commit();
        git("clone", ".", clone.toString());
        moveTo(clone);
        edit(SHELF, OPEN_LIST, MINE);
        work().solve(steps("2.1"));
    }

    @Test
    void anUpdateMergesWithHalfFinishedWorkAndOldBackupsStillUndo() throws Exception {
        publish("Adds one book.", "Adds a book at the end.");
        assertThatThrownBy(() -> GitUpdate.apply(course)).hasMessageContaining("No merge is under way");

        assertThat(git("pull", "--no-rebase", "--no-edit")).isZero();

        assertThat(read(SHELF)).contains(MINE, "Adds a book at the end.");
        undo().steps(steps("2.1"));
        assertThat(read(SHOP)).contains("Gap.open(\"02.1\")");
    }

    @Test
    void aConflictIsSettledWithTheCoursesChangeAndTheLearnersAnswer() throws Exception {
        publish("public String list() {", "public final String list() {");

        assertThat(git("pull", "--no-rebase", "--no-edit")).isNotZero();
        assertThatThrownBy(() -> work().solve(steps("1.1"))).hasMessageContaining("does not parse");

        GitUpdate.apply(course);

        assertThat(read(SHELF)).contains(MINE, "public final String list() {").doesNotContain("<<<<<<<");
        assertThat(git("commit", "-a", "--no-edit")).isZero();
    }

    @Test
    void whatGitWouldRemoveFromUnderAnAnswerStays() throws Exception {
        commit();
        moveTo(upstream);
        Files.delete(root.resolve("02-shop/src/main/java/dev/poolcraft/shop/Till.java"));
        commit();
        moveTo(clone);
        String uncommitted = edit(SHELF, MINE, MINE + " More.");

        assertThat(git("pull", "--no-rebase", "--no-commit")).isZero();
        GitUpdate.apply(course);

        assertThat(root.resolve("02-shop/src/main/java/dev/poolcraft/shop/Till.java"))
                .exists();
        assertThat(read(SHELF)).isEqualTo(uncommitted);
        commit();
        assertThat(GitUpdate.apply(course).change()).isEmpty();
    }

    @Test
    void aConflictInARebaseIsSettledTheSameWay() throws Exception {
        publish("public String list() {", "public final String list() {");
        edit(SHELF, "public String list() {", "public synchronized String list() {");
        commit();
        git("reset", "--soft", "HEAD~2");
        commit();

        assertThat(git("pull", "--rebase")).isNotZero();

        assertThat(GitUpdate.apply(course).notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("Shelf#list()"),
                        note -> assertThat(note).endsWith("git rebase --continue"));
        assertThat(read(SHELF)).contains(MINE, "public synchronized String list() {");
    }

    @Test
    void workThatWasStashedForThePullIsMergedTheSameWay() throws Exception {
        publish("public String list() {", "public final String list() {");
        git("reset", "HEAD^");
        git("stash");
        assertThat(git("pull", "--ff-only")).isZero();
        assertThat(git("stash", "pop")).isNotZero();

        GitUpdate.apply(course);

        assertThat(read(SHELF)).contains(MINE, "public final String list() {").doesNotContain("<<<<<<<");
    }

    @Test
    void aConflictWithAnOlderStashIsNotMergedFromTheLatest() throws Exception {
        publish("public String list() {", "public final String list() {");
        git("reset", "HEAD^");
        git("stash");
        edit(SHELF, "public String list() {", "public synchronized String list() {");
        git("stash");
        git("pull", "--ff-only");
        assertThat(git("stash", "pop", "stash@{1}")).isNotZero();

        assertThatThrownBy(() -> GitUpdate.apply(course)).hasMessageContaining("Settle them in your editor");
        assertThat(read(SHELF)).contains(MINE);
    }

    @Test
    void inAConflictOutsideTheMainSourcesTheCoursesFileWinsAndTheLearnersLiesBesideIt() throws Exception {
        for (String name : List.of("NOTES.md", "SETTLED.md")) {
            write(name, "Mine");
            Files.writeString(upstream.resolve(name), "The course's");
        }
        publish("public String list() {", "public final String list() {");
        git("pull", "--no-rebase", "--no-commit");
        write("SETTLED.md", "Both");

        GitUpdate.apply(course);

        assertThat(read("NOTES.md")).isEqualTo("The course's");
        assertThat(read("NOTES.md.mine")).isEqualTo("Mine");
        assertThat(read("SETTLED.md")).isEqualTo("Both");
        assertThat(GitUpdate.apply(course).change()).isEmpty();
    }

    @Test
    void aCommittedPullGetsWhatGitThrewAwayAndKeepsTheWorkDoneSince() throws Exception {
        publish("public String list() {", "public final String list() {");
        assertThat(git("pull", "--no-rebase", "--no-edit", "-X", "ours")).isZero();
        edit(SHELF, MINE, "return books.toString(); // Better.");
        git("commit", "-a", "--amend", "--no-edit");
        String later = edit(SHELF, "throw Gap.open(\"01.1\");", "books.add(title);");

        GitUpdate.apply(course);

        assertThat(read(SHELF)).isEqualTo(later.replace("public String list", "public final String list"));
    }

    @Test
    void aFreshDownloadTakesTheWorkOfAnOlderOne() throws Exception {
        publish("public String list() {", "public final String list() {");
        write("01-shelf/src/main/java/Own.java", "class Own {}");
        Course older = course;
        moveTo(upstream);

        Update.withWorkFrom(older, course);

        assertThat(read(SHELF)).contains(MINE, "public final String list() {");
        assertThat(read("01-shelf/src/main/java/Own.java")).isEqualTo("class Own {}");
    }

    @Test
    void aFileThatTheCourseDroppedStaysOnlyIfTheLearnerUsesIt() throws Exception {
        String till = "02-shop/src/main/java/dev/poolcraft/shop/Till.java";
        undo().latest();
        Course older = course;
        moveTo(upstream);
        Files.delete(root.resolve("solutions/src/main/java/dev/poolcraft/shop/Till.java"));
        generateStarters();
        Update.withWorkFrom(older, course);
        assertThat(root.resolve(till)).doesNotExist();

        Files.writeString(
                clone.resolve("02-shop/src/main/java/Own.java"), "class Own { dev.poolcraft.shop.Till till; }");
        Update.withWorkFrom(older, course);

        assertThat(root.resolve(till)).exists();
    }

    @Test
    void aDroppedFileThatOnlyAnotherDroppedFileUsesStaysWithIt() {
        Map<String, String> given =
                Map.of("A.java", "class A {}", "B.java", "class B { A a; }", "C.java", "class C {}");
        Map<String, String> mine = new HashMap<>(given);
        mine.put("Own.java", "class Own { B b; }");

        assertThat(TreeMerge.of(given, mine, Map.of(), member -> {})).containsOnlyKeys("A.java", "B.java", "Own.java");
    }

    @Test
    void workThatWasBegunInTheFreshDownloadStays() throws Exception {
        edit(SHELF, "import java.util.List;", "import java.util.*;");
        Course older = course;
        moveTo(upstream);
        edit(SHELF, "throw Gap.open(\"01.1\");", "books.add(title); // Here.");
        edit(SHOP, "throw Gap.open(\"02.1\");", "return 7;");

        Update.Result result = Update.withWorkFrom(older, course);

        assertThat(read(SHELF)).contains(MINE, "books.add(title); // Here.", "import java.util.*;");
        assertThat(read(SHOP)).contains("return 7;").doesNotContain("UNIT_PRICE;");
        assertThat(result.notes()).anyMatch(note -> note.contains("Shop#") && note.contains("in both copies"));
    }

    @Test
    void theLearnersTestsComeOverWithTheHelpersThatTheyUse() throws Exception {
        String tests = "01-shelf/src/test/java/";
        write(tests + "MyTest.java", "class MyTest { Books books; }");
        write(tests + "Books.java", "class Books {}");
        write(tests + "Step01_09_DroppedTest.java", "class Step01_09_DroppedTest {}");
        Course older = course;
        moveTo(upstream);

        Update.withWorkFrom(older, course);

        assertThat(root.resolve(tests).toFile().list()).containsExactlyInAnyOrder("MyTest.java", "Books.java");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Adds one book.", "public String list() {"})
    void workThatWasSavedAfterThePullOutlivesAnotherUpdate(String changedByTheCourse) throws Exception {
        publish(changedByTheCourse, changedByTheCourse.replace("one", "a").replace("public", "public final"));
        git("pull", "--no-rebase", "--no-commit");
        GitUpdate.apply(course);
        String later = edit(SHELF, MINE, "return books.toString(); // Better.");

        assertThat(GitUpdate.apply(course).change()).isEmpty();
        assertThat(read(SHELF)).isEqualTo(later);
    }

    /** Changes the course upstream, then commits the learner's work, ready to pull. */
    private void publish(String old, String replacement) throws Exception {
        moveTo(upstream);
        edit(REFERENCE_SHELF, old, replacement);
        generateStarters();
        commit();
        moveTo(clone);
        commit();
    }

    private void moveTo(Path checkout) {
        root = checkout;
        course = Course.at(root);
    }

    private void commit() throws Exception {
        git("add", "-A");
        assertThat(git("commit", "-m", "Work")).isZero();
    }

    private int git(String... arguments) throws InterruptedException {
        return Git.run(root, arguments);
    }
}
