package dev.poolcraft.kata.rewrite;

import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** A three-way merge of whole sets of Java files. Each set holds its files' texts by their paths in the course. */
public final class TreeMerge {
    private TreeMerge() {}

    /**
     * Brings the changes from {@code base} to {@code theirs} into {@code mine}.
     *
     * @param onConflict is told each member that both sides changed, and that stays as it is in {@code mine}
     */
    public static Map<String, String> of(
            Map<String, String> base,
            Map<String, String> mine,
            Map<String, String> theirs,
            Consumer<String> onConflict) {
        Map<String, String> merged = new TreeMap<>(theirs);
        Map<String, String> dropped = new TreeMap<>();
        new TreeMap<>(mine).forEach((path, own) -> {
            String given = base.get(path);
            String wanted = theirs.get(path);
            if (wanted != null) {
                Merge.Result result = mergeFile(path, given == null ? "" : given, own, wanted);
                result.kept().forEach(member -> onConflict.accept(member + " in " + path));
                merged.put(path, result.text());
            } else if (given != null && TextFiles.sameLines(given, own)) {
                dropped.put(path, own);
            } else {
                merged.put(path, own);
            }
        });
        keepThoseInUse(dropped, merged, theirs);
        return merged;
    }

    private static Merge.Result mergeFile(String path, String base, String mine, String theirs) {
        try {
            return Merge.of(path, base, mine, theirs);
        } catch (UserError e) {
            throw new UserError(e.getMessage() + "\nNothing was changed. Put that right, and update again.", e);
        }
    }

    /** A class that the course has dropped stays if the learner's code names it, and may need another in turn. */
    private static void keepThoseInUse(
            Map<String, String> dropped, Map<String, String> merged, Map<String, String> theirs) {
        int filesBefore;
        do {
            filesBefore = merged.size();
            dropped.forEach((path, text) -> {
                if (isNamedByLearner(FilenameUtils.getBaseName(path), merged, theirs)) {
                    merged.put(path, text);
                }
            });
        } while (merged.size() > filesBefore);
    }

    private static boolean isNamedByLearner(String type, Map<String, String> merged, Map<String, String> theirs) {
        Predicate<String> namesIt =
                Pattern.compile("\\b" + Pattern.quote(type) + "\\b").asPredicate();
        return merged.entrySet().stream()
                .anyMatch(
                        file -> namesIt.test(file.getValue()) && !namesIt.test(theirs.getOrDefault(file.getKey(), "")));
    }
}
