package dev.poolcraft.race.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.poolcraft.race.trace.Excerpt;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the source of a class, in Maven's and Gradle's usual folders near its class file, and cuts methods out of it. */
final class SourceFiles {

    /** Gradle's build/classes/java/main is this far below its project. */
    private static final int LEVELS_TO_PROJECT = 4;

    private static final int LONGEST_METHOD = 120;
    private static final int LINES_OF_CONTEXT = 4;

    private final ClassLoader loader;
    private final Map<String, List<String>> files = new HashMap<>();

    SourceFiles(ClassLoader loader) {
        this.loader = loader;
    }

    /** The method that holds the line, or a few lines around it if the method's ends cannot be told. */
    Optional<Excerpt> around(String className, String file, String method, int line) {
        List<String> lines = files.computeIfAbsent(file, unused -> read(className, file));
        if (line < 1 || line > lines.size()) {
            return Optional.empty();
        }
        int at = line - 1;
        // A declaration has a type or a modifier before its name, or else starts the line, and is no statement.
        Pattern declaration = Pattern.compile("\\s*(?!return |new |else |throw |//|\\*)([\\w@<>\\[\\]?,. ]*[\\w>\\]] )?"
                + Pattern.quote(method) + " ?\\((?!.*;\\s*$).*");
        for (int first = at; first >= Math.max(0, at - LONGEST_METHOD); first--) {
            int last = declaration.matcher(lines.get(first)).matches() ? closingLine(lines, first) : -1;
            if (last >= at) {
                return Optional.of(excerpt(lines, first, last));
            }
        }
        return Optional.of(
                excerpt(lines, Math.max(0, at - LINES_OF_CONTEXT), Math.min(lines.size() - 1, at + LINES_OF_CONTEXT)));
    }

    /** The first line after a declaration that closes a block and is indented no further than it, or -1. */
    private static int closingLine(List<String> lines, int declaration) {
        for (int i = declaration + 1; i < Math.min(lines.size(), declaration + LONGEST_METHOD); i++) {
            if (lines.get(i).strip().startsWith("}") && indent(lines.get(i)) <= indent(lines.get(declaration))) {
                return i;
            }
        }
        return -1;
    }

    private static int indent(String line) {
        return line.length() - line.stripLeading().length();
    }

    private static Excerpt excerpt(List<String> lines, int first, int last) {
        List<String> method = lines.subList(first, last + 1);
        int margin = method.stream()
                .filter(line -> !line.isBlank())
                .mapToInt(SourceFiles::indent)
                .min()
                .orElse(0);
        return new Excerpt(
                first + 1,
                method.stream()
                        .map(line ->
                                line.isBlank() ? "" : line.substring(margin).stripTrailing())
                        .toList());
    }

    private List<String> read(String className, String file) {
        URL classFile = loader.getResource(className.replace('.', '/') + ".class");
        if (classFile == null || !classFile.getProtocol().equals("file")) {
            return List.of();
        }
        try {
            Optional<Path> source = Stream.iterate(Path.of(classFile.toURI()), Objects::nonNull, Path::getParent)
                    .skip(Path.of(file).getNameCount())
                    .limit(LEVELS_TO_PROJECT + 1)
                    .flatMap(folder -> Stream.of(folder.resolve("src/main/java"), folder.resolve("src/test/java")))
                    .map(root -> root.resolve(file))
                    .filter(Files::isRegularFile)
                    .findFirst();
            return source.isEmpty()
                    ? List.of()
                    : new String(Files.readAllBytes(source.get()), UTF_8)
                            .replace("\uFEFF", "")
                            .replace("\t", "    ")
                            .lines()
                            .toList();
        } catch (IOException | URISyntaxException unreadable) {
            // The report then names each line without quoting it.
            return List.of();
        }
    }
}
