package dev.poolcraft.kata.work;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.source.CourseFiles;
import dev.poolcraft.kata.source.Handout;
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
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Brings the files of an edition that are the course's own, such as tests, lessons and the runner, up to date. */
final class EditionFiles {
    private static final String OWN_VERSION = ".mine";

    /** What the list of release 0.1.0 leaves out: the runner's sources, and the two files that differ between editions. */
    private static final Pattern UNLISTED =
            Pattern.compile("tools/[^/]+/(pom\\.xml|src/main/.*)|pom\\.xml|README\\.md");

    private EditionFiles() {}

    /** Adds the changes to the transaction, and returns a sentence for each file that the learner had changed too. */
    static List<String> replace(Course learners, Course newer, FileTransaction transaction) throws IOException {
        Map<String, String> was = handedOutWith(learners);
        Map<String, String> now = Handout.courseFiles(newer.root()).digests();
        Set<String> paths = new TreeSet<>(was.keySet());
        paths.addAll(now.keySet());
        List<String> notes = new ArrayList<>();
        for (String path : paths) {
            Path file = learners.root().resolve(path);
            Optional<byte[]> own = transaction.content(file);
            if (own.isPresent()) {
                String digest = CourseFiles.digestOf(own.get());
                if (Objects.equals(was.get(path), now.get(path)) || digest.equals(now.get(path))) {
                    continue;
                }
                if (!digest.equals(was.get(path))) {
                    notes.add(keepBeside(file, path, own.get(), transaction));
                }
            }
            transaction.put(file, now.containsKey(path) ? contentOf(path, newer) : Optional.empty());
        }
        for (String name : List.of(Edition.FILE_NAME, Handout.FILE_NAME)) {
            transaction.put(learners.root().resolve(name), contentOf(name, newer));
        }
        return notes;
    }

    /** Keeps the learner's version of a file whose place the course's takes, and returns a sentence that says where. */
    static String keepBeside(Path file, String path, byte[] own, FileTransaction transaction) {
        Path beside = unusedNameBeside(file);
        transaction.put(beside, Optional.of(own));
        return "You had changed " + path + ", and so has the course. Yours is now " + beside.getFileName() + ".";
    }

    private static Map<String, String> handedOutWith(Course edition) throws IOException {
        Map<String, String> digests =
                new TreeMap<>(Handout.courseFiles(edition.root()).digests());
        if (edition.edition() == null) {
            CourseFiles.under(
                            edition.root(),
                            file -> UNLISTED.matcher(edition.relative(file)).matches())
                    .digests()
                    .forEach(digests::putIfAbsent);
        }
        return digests;
    }

    private static Optional<byte[]> contentOf(String path, Course course) {
        return Optional.of(TextFiles.bytes(course.root().resolve(path)));
    }

    private static Path unusedNameBeside(Path file) {
        Path beside = file.resolveSibling(file.getFileName() + OWN_VERSION);
        return Files.exists(beside) ? unusedNameBeside(beside) : beside;
    }
}
