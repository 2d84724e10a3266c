package dev.poolcraft.kata.source;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.List;

/** Shows how two states of the layers differ. */
public final class SourceDiff {
    private static final int CONTEXT_LINES = 3;

    private SourceDiff() {}

    /** A unified diff of each file of {@code after} that is new or changed, line endings aside. */
    public static List<String> between(Sources before, Sources after) {
        List<String> diff = new ArrayList<>();
        for (SourceFile file : after.files()) {
            List<String> old = before.versionOf(file)
                    .map(SourceFile::text)
                    .orElse("")
                    .lines()
                    .toList();
            diff.addAll(UnifiedDiffUtils.generateUnifiedDiff(
                    file.path(),
                    file.path(),
                    old,
                    DiffUtils.diff(old, file.text().lines().toList()),
                    CONTEXT_LINES));
        }
        return diff;
    }
}
