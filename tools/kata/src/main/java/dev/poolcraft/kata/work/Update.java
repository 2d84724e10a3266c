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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** One course update, which merges the katas' sources. {@link EditionUpdate} and {@link GitUpdate} build on it. */
public final class Update {
    /** What was changed, if anything, and a sentence on each thing that the learner should look at. */
    public record Result(Optional<Change> change, List<String> notes) {}

    private final Course course;
    final FileTransaction transaction;
    final List<String> notes = new ArrayList<>();

    Update(Course course) {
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
        return update.commit();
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
        return update.commit();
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

    Map<String, String> merge(Map<String, String> was, Map<String, String> mine, Map<String, String> now) {
        return TreeMerge.of(
                was,
                mine,
                now,
                member -> notes.add("You and the course have both changed " + member + ". Yours stays."));
    }

    /** Plans to write the merged files, and to remove those of the present ones that are not among them. */
    void write(Set<String> present, Map<String, String> merged) {
        for (String path :
                Stream.concat(present.stream(), merged.keySet().stream()).toList()) {
            transaction.put(
                    course.root().resolve(path),
                    Optional.ofNullable(merged.get(path)).map(ExactText::encode));
        }
    }

    /** The katas' main sources as they are on disk, to the byte. */
    static Map<String, String> workIn(Course course) {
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

    Result commit() {
        return new Result(transaction.commit("update"), notes);
    }
}
