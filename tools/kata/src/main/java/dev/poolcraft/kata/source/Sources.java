package dev.poolcraft.kata.source;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.GapMethod;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The main sources of the layers, in some state of completion. */
public record Sources(List<SourceFile> files) {

    private static final int DIFF_CONTEXT_LINES = 3;

    public Sources {
        files = List.copyOf(files);
    }

    /** What is in the katas' folders now. */
    public static Sources ofLearner(Course course) {
        return new Sources(course.allKatas().stream()
                .flatMap(kata -> ofLearner(kata).files().stream())
                .toList());
    }

    static Sources ofLearner(Kata kata) {
        return new Sources(read(kata, kata.mainSources(), kata.mainSources()));
    }

    /** The Java files under {@code directory}, named from {@code sourceRoot}. */
    static List<SourceFile> read(Kata kata, Path sourceRoot, Path directory) {
        return TextFiles.under(directory, ".java").stream()
                .map(file -> new SourceFile(kata, TextFiles.relative(sourceRoot, file), TextFiles.read(file)))
                .toList();
    }

    public List<SourceFile> of(Kata kata) {
        return files.stream().filter(file -> file.kata().equals(kata)).toList();
    }

    /** This version of the file that {@code other} is a version of. */
    public Optional<SourceFile> versionOf(SourceFile other) {
        return files.stream()
                .filter(file -> file.location().equals(other.location()))
                .findFirst();
    }

    /** The file that declares {@code Outer} or {@code Outer.Inner}, looking in {@code kata} first. */
    Optional<SourceFile> declaring(String type, Kata kata) {
        List<SourceFile> named = files.stream()
                .filter(file -> file.fileName().equals(GapMethod.fileNameOf(type)))
                .toList();
        return named.stream()
                .filter(file -> file.kata().equals(kata))
                .findFirst()
                .or(() -> named.stream().findFirst());
    }

    /** The files that hold the step's gaps. */
    public List<SourceFile> holding(Step step) {
        return step.gaps().stream()
                .map(gap -> files.stream()
                        .filter(file -> file.kata().steps().contains(step) && file.holds(gap))
                        .findFirst()
                        .orElseThrow(() -> new UserError("Step " + step.id() + " has the gap " + gap
                                + ", but its layer has no " + gap.fileName() + ".")))
                .distinct()
                .toList();
    }

    public List<SourceFile> holding(Collection<Step> steps) {
        return steps.stream().flatMap(step -> holding(step).stream()).distinct().toList();
    }

    /** A unified diff of each file of {@code after} that is new or changed, line endings aside. */
    public List<String> diffTo(Sources after) {
        List<String> diff = new ArrayList<>();
        for (SourceFile file : after.files()) {
            List<String> old =
                    versionOf(file).map(SourceFile::text).orElse("").lines().toList();
            Patch<String> patch = DiffUtils.diff(old, file.text().lines().toList());
            diff.addAll(UnifiedDiffUtils.generateUnifiedDiff(file.path(), file.path(), old, patch, DIFF_CONTEXT_LINES));
        }
        return diff;
    }

    /** These sources with one file changed or added. */
    public Sources with(SourceFile changed) {
        List<SourceFile> result = new ArrayList<>(files);
        versionOf(changed).ifPresentOrElse(old -> result.set(result.indexOf(old), changed), () -> result.add(changed));
        return new Sources(result);
    }
}
