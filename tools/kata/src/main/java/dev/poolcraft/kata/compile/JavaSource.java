package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.course.TextFiles;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/**
 * The text of a Java file.
 *
 * @param path from its source root, with forward slashes: {@code dev/poolcraft/ctl/Ctl.java}
 */
public record JavaSource(String path, String text) {

    public static List<JavaSource> under(Path sourceRoot) {
        return TextFiles.under(sourceRoot, ".java").stream()
                .map(file -> new JavaSource(TextFiles.relative(sourceRoot, file), TextFiles.read(file)))
                .toList();
    }

    public String className() {
        return FilenameUtils.removeExtension(path).replace('/', '.');
    }
}
