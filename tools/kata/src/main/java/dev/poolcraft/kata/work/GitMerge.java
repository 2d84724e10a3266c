package dev.poolcraft.kata.work;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.poolcraft.kata.course.GitCommand;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A merge, a rebase or a stash that Git has begun to apply in a clone, or else the merge that it has just committed.
 *
 * @param base the commit that both sides started from
 * @param learners the commit with the learner's work
 * @param courses the commit with the course's update
 * @param ending the command that completes it, once all is staged
 */
record GitMerge(Path root, String base, String learners, String courses, String ending) {
    static final String HOW_TO_PULL = "Commit your work and run 'git pull --no-rebase --no-commit' first";

    private static final String COMMIT = "git commit -m \"Take the course update\"";
    private static final String SECOND_PARENT = "HEAD^2";

    static GitMerge in(Path root) {
        Optional<String> base = ask(root, "merge-base", "HEAD", "MERGE_HEAD");
        if (base.isPresent()) {
            return new GitMerge(root, base.get(), "HEAD", "MERGE_HEAD", "git commit --no-edit");
        }
        if (isInConflict(root, "REBASE_HEAD")) {
            return new GitMerge(root, "REBASE_HEAD^", "REBASE_HEAD", "HEAD", "git rebase --continue");
        }
        if (isInConflict(root, "refs/stash")) {
            // The stash is kept, because Git may not have restored its untracked files.
            return new GitMerge(root, "refs/stash^", "refs/stash", "HEAD", COMMIT);
        }
        if (!conflictsIn(root).isEmpty()) {
            throw new UserError(
                    "Git has conflicts that come from neither a pull nor the latest stash. Settle them in your editor: "
                            + String.join(", ", conflictsIn(root)));
        }
        return ask(root, "merge-base", "HEAD^1", SECOND_PARENT)
                .map(start -> new GitMerge(root, start, "HEAD^1", SECOND_PARENT, COMMIT))
                .orElseThrow(
                        () -> new UserError(
                                "No merge is under way. " + HOW_TO_PULL
                                        + "; if that only fast-forwards, you are done. './kata update --help' shows the ways without Git."));
    }

    boolean isCommitted() {
        return courses.equals(SECOND_PARENT);
    }

    /** The commit may be left over from earlier, so it counts only if a conflict's incoming side is its version. */
    private static boolean isInConflict(Path root, String commit) {
        return idOf(root, commit).isPresent()
                && conflictsIn(root).stream()
                        .anyMatch(path -> idOf(root, ":3:./" + path).equals(idOf(root, commit + ":./" + path)));
    }

    private static Optional<String> idOf(Path root, String object) {
        return ask(root, "rev-parse", "--verify", object);
    }

    private static Optional<String> ask(Path root, String... arguments) {
        return GitCommand.output(root, arguments).map(TextFiles::decode).map(String::strip);
    }

    static List<String> conflictsIn(Path root) {
        return changedFiles(root, "U");
    }

    /** The files that have a conflict, or that have been saved since Git last wrote or staged them. */
    List<String> unstaged() {
        return changedFiles(root, "MU");
    }

    private static List<String> changedFiles(Path root, String kinds) {
        return GitCommand.output(root, "diff", "--name-only", "--relative", "--diff-filter=" + kinds, "-z")
                .map(names -> List.of(StringUtils.split(TextFiles.decode(names), '\0')))
                .orElse(List.of());
    }

    /** The file as a checkout of the commit would have it, if the commit has it. */
    Optional<byte[]> fileIn(String commit, String path) {
        return GitCommand.output(root, "cat-file", "--filters", commit + ":./" + path);
    }

    /** The text of each wanted file in the commit, by its path from the root. */
    Map<String, String> filesIn(String commit, Predicate<String> wanted) throws IOException {
        byte[] archive = GitCommand.output(root, "archive", "--format=zip", "-0", commit)
                .orElseThrow(() -> new UserError("Git could not read the commit " + commit + ". Nothing was changed."));
        Map<String, String> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive), ISO_8859_1)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (wanted.test(entry.getName())) {
                    files.put(entry.getName(), ExactText.decode(zip.readAllBytes()));
                }
            }
        }
        return files;
    }
}
