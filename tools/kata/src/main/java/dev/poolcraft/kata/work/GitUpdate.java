package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.rewrite.TreeMerge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Does the merge of a {@code git pull} again. Git's own conflicts over neighbouring lines, and takes away in silence an
 * import or a class that an answer still uses.
 */
public final class GitUpdate {
    private static final Predicate<String> HAS_CONFLICT_MARKER =
            Pattern.compile("(?m)^<{7} ").asPredicate();

    private final Course course;
    private final GitMerge git;
    private final Update update;

    private GitUpdate(Course course) {
        this.course = course;
        this.git = GitMerge.in(course.root());
        this.update = new Update(course);
    }

    public static Update.Result apply(Course course) throws IOException {
        return new GitUpdate(course).apply();
    }

    private Update.Result apply() throws IOException {
        mergeMainSources();
        GitMerge.conflictsIn(course.root()).stream()
                .filter(path -> !isMainSource(path))
                .forEach(this::takeCoursesVersion);
        update.notes.add(
                git.isCommitted() && update.transaction.isEmpty()
                        ? "Your last pull is merged already. Is there a newer update? " + GitMerge.HOW_TO_PULL + "."
                        : "Finish with: git add -A && " + git.ending());
        return update.commit();
    }

    private boolean isMainSource(String path) {
        return path.endsWith(".java")
                && course.allKatas().stream()
                        .anyMatch(kata -> path.startsWith(course.relative(kata.mainSources()) + "/"));
    }

    private void mergeMainSources() throws IOException {
        Map<String, String> was = git.filesIn(git.base(), this::isMainSource);
        Map<String, String> mine = git.filesIn(git.learners(), this::isMainSource);
        Map<String, String> now = git.filesIn(git.courses(), this::isMainSource);
        Predicate<String> isLeftAloneByGit = path -> Objects.equals(was.get(path), now.get(path));
        Map<String, String> onDisk = Update.workIn(course);
        // A file that Git has left alone may hold uncommitted work, which uses a class that Git has removed.
        mine.keySet().removeIf(isLeftAloneByGit);
        onDisk.forEach((path, text) -> {
            if (isLeftAloneByGit.test(path)) {
                mine.put(path, text);
            }
        });

        // What the learner has saved since the pull is newer than any commit, so it wins.
        Map<String, String> saved = new TreeMap<>(onDisk);
        saved.values().removeIf(HAS_CONFLICT_MARKER);
        if (git.isCommitted()) {
            // Any file may hold later work, and lack changes of the course's that 'git pull -X ours' threw away.
            saved = TreeMerge.of(was, saved, now, member -> {});
        } else {
            saved.keySet().retainAll(git.unstaged());
        }
        Map<String, String> merged = TreeMerge.of(now, saved, update.merge(was, mine, now), member -> {});

        merged.keySet().removeIf(isLeftAloneByGit);
        onDisk.keySet().removeIf(isLeftAloneByGit);
        update.write(onDisk.keySet(), merged);
    }

    /** As in an edition. A file whose conflict the learner has settled in their editor is left alone. */
    private void takeCoursesVersion(String path) {
        Path file = course.root().resolve(path);
        if (!Files.isRegularFile(file)) {
            return;
        }
        Optional<byte[]> courses = git.fileIn(git.courses(), path);
        boolean hasMarkers = HAS_CONFLICT_MARKER.test(ExactText.read(file));
        if (hasMarkers || courses.isEmpty()) {
            byte[] onDisk = TextFiles.bytes(file);
            byte[] own = hasMarkers ? git.fileIn(git.learners(), path).orElse(onDisk) : onDisk;
            update.notes.add(EditionFiles.keepBeside(file, path, own, update.transaction));
            update.transaction.put(file, courses);
        }
    }
}
