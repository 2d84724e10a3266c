package dev.poolcraft.kata.handin;

import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.source.SourceFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One copy of the course in a submission.
 *
 * @param place where it lies in the submission
 * @param sources where each main source is kept
 */
public record CourseCopy(String place, @Nullable Edition edition, Map<Node.SourceName, Path> sources) {
    private static final Pattern PUBLIC_TYPE = Pattern.compile(
            "(?m)^\\W?public\\s+(?:[\\w-]+\\s+){0,3}(?:class|interface|enum|record)\\s+(\\p{javaJavaIdentifierPart}+)");

    /** A learner who uploads each kata by itself has handed in one copy, in pieces. */
    static List<CourseCopy> joinedIfDisjoint(List<CourseCopy> copies) {
        List<Kata> katas = copies.stream()
                .flatMap(copy -> copy.sources.keySet().stream()
                        .map(Node.SourceName::kata)
                        .distinct())
                .toList();
        if (copies.size() < 2 || Set.copyOf(katas).size() < katas.size()) {
            return copies;
        }
        Map<Node.SourceName, Path> all = new HashMap<>();
        copies.forEach(copy -> all.putAll(copy.sources));
        CourseCopy first = copies.get(0);
        return List.of(new CourseCopy(first.place, first.edition, all));
    }

    /** The kata's main sources, which are none if the kata was not handed in. */
    public List<SourceFile> sourcesOf(Kata kata) {
        return sources.entrySet().stream()
                .filter(source -> source.getKey().kata().equals(kata))
                .map(source -> sourceFile(kata, source.getKey().path(), TextFiles.read(source.getValue())))
                .sorted(Comparator.comparing(SourceFile::path))
                .toList();
    }

    /**
     * Archives do not say which of many code pages a name is in, and javac wants a file named after its public class.
     * So a name that is not plain ASCII is taken from that class.
     */
    private static SourceFile sourceFile(Kata kata, String path, String text) {
        Matcher type = PUBLIC_TYPE.matcher(text);
        boolean rename = !StringUtils.isAsciiPrintable(FilenameUtils.getName(path)) && type.find();
        return new SourceFile(kata, rename ? FilenameUtils.getPath(path) + type.group(1) + ".java" : path, text);
    }
}
