package dev.poolcraft.kata.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.poolcraft.kata.ShelfCourseFixture;
import dev.poolcraft.kata.course.Course;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
        work.solve(steps("2.1"));
    }

    @Test
    void anUpdateMergesWithHalfFinishedWorkAndOldBackupsStillUndo() throws Exception {
        publish("Adds one book.", "Adds a book at the end.");

        assertThat(git("pull", "--no-rebase", "--no-edit")).isZero();

        assertThat(read(SHELF)).contains(MINE, "Adds a book at the end.");
        work.undo(steps("2.1"));
        assertThat(read(SHOP)).contains("Gap.open(\"02.1\")");
    }

    @Test
    void aConflictIsRefusedByTheRunnerAndCanBeSettledInTheLearnersFavour() throws Exception {
        publish("public String list() {", "public final String list() {");

        assertThat(git("pull", "--no-rebase", "--no-edit")).isNotZero();
        assertThatThrownBy(() -> work.solve(steps("1.1"))).hasMessageContaining("does not parse");

        git("merge", "--abort");
        assertThat(git("pull", "--no-rebase", "--no-edit", "-X", "ours")).isZero();
        assertThat(read(SHELF)).contains(MINE).doesNotContain("<<<<<<<");

        work.reset(steps("1.2"));
        assertThat(read(SHELF)).contains("public final String list() {");
    }

    /** Changes the course upstream, then commits the learner's work, ready to pull. */
    private void publish(String old, String replacement) throws Exception {
        moveTo(upstream);
        edit(REFERENCE_SHELF, old, replacement);
        work.generateStarters(course.katas());
        commit();
        moveTo(clone);
        commit();
    }

    private void moveTo(Path checkout) {
        root = checkout;
        course = Course.at(root);
        work = new LearnerWork(course);
    }

    private void commit() throws Exception {
        git("add", "-A");
        assertThat(git("commit", "-m", "Work")).isZero();
    }

    private int git(String... arguments) throws InterruptedException {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Learner", "-c", "user.email=learner@example.com"));
        command.addAll(List.of(arguments));
        ProcessBuilder git =
                new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
        // Neither the user's settings nor a repository that a hook runs this in may have a say.
        git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
        git.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        git.environment().put("GIT_CONFIG_GLOBAL", scratch.resolve("no-config").toString());
        try {
            return git.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().waitFor();
        } catch (IOException e) {
            return abort("The course does not need git, and it is not installed");
        }
    }
}
