package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.engine.Check;
import dev.poolcraft.kata.rewrite.TreeMerge;
import dev.poolcraft.kata.source.Handout;
import dev.poolcraft.kata.source.Reference;
import dev.poolcraft.kata.source.SourceFile;
import dev.poolcraft.kata.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** One course update. It merges the katas' sources in the way that suits how the learner got the course. */
public final class Update {
    /**
     * What was changed, if anything.
     *
     * @param notes a sentence on each thing that the learner should look at
     * @param settled false if Git still has a conflict, which a commit would now record with its markers
     */
    public record Result(Optional<Change> change, List<String> notes, boolean settled) {}

    private static final Predicate<String> HAS_CONFLICT_MARKER =
            Pattern.compile("(?m)^<{7} ").asPredicate();

    private final Course course;
    private final FileTransaction transaction;
    private final List<String> notes = new ArrayList<>();

    private Update(Course course) {
        this.course = course;
        this.transaction = new FileTransaction(course);
    }

    /** Takes the newer edition into the learner's. Of the newer one only what was handed out is read. */
    static Result ofEdition(Course learners, Course newer) throws IOException {
        Update update = new Update(learners);
        Map<String, String> mine = workIn(learners);
        update.write(
                mine.keySet(),
                update.merge(byPath(Handout.read(learners), learners), mine, byPath(Handout.read(newer), newer)));
        update.notes.addAll(EditionFiles.replace(learners, newer, update.transaction));
        return update.commit(true);
    }

    /** Takes the work in an older full copy of the course into this one. The older one is left as it is. */
    public static Result withWorkFrom(Course older, Course course) {
        Update update = new Update(course);
        Map<String, String> was = byPath(Reference.load(older).starters(), older);
        Map<String, String> mine = workIn(older);
        Map<String, String> now = byPath(Reference.load(course).starters(), course);
        Map<String, String> here = workIn(course);
        update.addOwnTests(older, was, mine);
        Map<String, String> merged = update.merge(was, mine, now);
        here.putAll(read(course, merged.keySet()));
        // The learner may have begun to work in this copy already, and this one alone is being overwritten.
        update.write(
                here.keySet(),
                TreeMerge.of(
                        now,
                        here,
                        merged,
                        member -> update.notes.add(
                                "You have written " + member + " in both copies. This copy's stays.")));
        update.notes.add("Your backups, and any files of yours that are not Java, are still in " + older.root() + ".");
        return update.commit(true);
    }

    /**
     * Adds the learner's tests to {@code mine}. Any other test source that this copy lacks is either a helper of theirs or
     * one that the course has dropped. It goes into {@code was} too, so that it stays only if it is used.
     */
    private void addOwnTests(Course older, Map<String, String> was, Map<String, String> mine) {
        for (Kata kata : older.allKatas()) {
            List<String> ownTests =
                    Check.ofOwn(kata).stream().map(Check::simpleName).toList();
            for (Path file : TextFiles.under(kata.testSources(), ".java")) {
                String path = older.relative(file);
                if (ownTests.contains(FilenameUtils.getBaseName(path))) {
                    mine.put(path, ExactText.read(file));
                } else if (!Files.exists(course.root().resolve(path))) {
                    mine.put(path, ExactText.read(file));
                    was.put(path, ExactText.read(file));
                }
            }
        }
    }

    /**
     * Merges the katas' main sources again in the midst of a {@code git pull}. Git's own merge conflicts over
     * neighbouring lines, and takes away in silence an import or a class that an answer still uses.
     */
    public static Result ofGitMerge(Course course) throws IOException {
        Update update = new Update(course);
        GitMerge git = GitMerge.in(course.root());
        Predicate<String> isMainSource = path -> path.endsWith(".java")
                && course.allKatas().stream()
                        .anyMatch(kata -> path.startsWith(course.relative(kata.mainSources()) + "/"));
        Map<String, String> was = git.filesIn(git.base(), isMainSource);
        Map<String, String> mine = git.filesIn(git.learners(), isMainSource);
        Map<String, String> now = git.filesIn(git.courses(), isMainSource);
        Predicate<String> isLeftAloneByGit = path -> Objects.equals(was.get(path), now.get(path));
        Map<String, String> onDisk = workIn(course);

        // A file that Git has left alone may hold uncommitted work, which uses a class that Git has removed.
        mine.keySet().removeIf(isLeftAloneByGit);
        onDisk.forEach((path, text) -> {
            if (isLeftAloneByGit.test(path)) {
                mine.put(path, text);
            }
        });
        Map<String, String> merged = update.merge(was, mine, now);

        // What the learner has saved since the pull is newer than any commit, so it wins.
        Map<String, String> saved = new TreeMap<>(onDisk);
        saved.keySet().retainAll(git.unstaged());
        saved.values().removeIf(HAS_CONFLICT_MARKER);
        merged = TreeMerge.of(now, saved, merged, member -> {});

        merged.keySet().removeIf(isLeftAloneByGit);
        onDisk.keySet().removeIf(isLeftAloneByGit);
        update.write(onDisk.keySet(), merged);
        List<String> conflicts = GitMerge.conflictsIn(course.root()).stream()
                .filter(isMainSource.negate())
                .toList();
        conflicts.forEach(path -> update.notes.add(path + " still has a conflict. Settle it in your editor."));
        update.notes.add((conflicts.isEmpty() ? "Finish" : "Then finish") + " with: git add -A && " + git.ending());
        return update.commit(conflicts.isEmpty());
    }

    private Map<String, String> merge(Map<String, String> was, Map<String, String> mine, Map<String, String> now) {
        return TreeMerge.of(
                was,
                mine,
                now,
                member -> notes.add("You and the course have both changed " + member + ". Yours stays."));
    }

    /** Plans to write the merged files, and to remove those of the present ones that are not among them. */
    private void write(Set<String> present, Map<String, String> merged) {
        for (String path :
                Stream.concat(present.stream(), merged.keySet().stream()).toList()) {
            transaction.put(
                    course.root().resolve(path),
                    Optional.ofNullable(merged.get(path)).map(ExactText::encode));
        }
    }

    /** The katas' main sources as they are on disk, to the byte. */
    private static Map<String, String> workIn(Course course) {
        return read(course, byPath(Sources.ofLearner(course), course).keySet());
    }

    /** Those of the files that exist. */
    private static Map<String, String> read(Course course, Set<String> paths) {
        return paths.stream()
                .filter(path -> Files.exists(course.root().resolve(path)))
                .collect(Collectors.toMap(
                        path -> path, path -> ExactText.read(course.root().resolve(path))));
    }

    private static Map<String, String> byPath(Sources sources, Course course) {
        return sources.files().stream()
                .collect(Collectors.toMap(file -> course.relative(file.location()), SourceFile::text));
    }

    private Result commit(boolean settled) {
        return new Result(transaction.commit("update"), notes, settled);
    }
}
