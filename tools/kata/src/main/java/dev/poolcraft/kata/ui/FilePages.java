package dev.poolcraft.kata.ui;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.html.JavaCode;
import dev.poolcraft.kata.html.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Shows the course's own documents, pictures and sources, which the lessons and the verdicts link to. */
record FilePages(Course course) {

    /** No part of the path may be hidden: an edition keeps its answers, and the runner its token, in hidden folders. */
    private static final Pattern SERVED = Pattern.compile("(README|CHANGELOG)\\.md"
            + "|(\\d\\d-[^/]+|docs|solutions|tools)(/[^./][^/]*)+\\.(md|java|txt|log|csv|png|svg)");

    /** The anchor of a heading such as "01.3 Publish one outcome". */
    private static final Pattern STEP_HEADING = Pattern.compile(".*/README\\.md#(\\d\\d)(\\d\\d?)-.*");

    private static final Pattern EXTERNAL = Pattern.compile("[a-zA-Z][\\w+.-]*:.*");

    private record Line(int number, String html) {}

    /** Where to find a file that is named from the course's root, perhaps with an anchor after it. */
    static String address(String target) {
        Matcher step = STEP_HEADING.matcher(target);
        return step.matches()
                ? "step?id=" + step.group(1) + "." + step.group(2)
                : "file?path=" + Query.encode(target).replace("%23", "#");
    }

    Markdown markdownOf(Kata kata) {
        return markdownOf(course.relative(kata.lesson()));
    }

    /** For a document at this path from the course's root. Its links lead to pages of this server. */
    Markdown markdownOf(String document) {
        return new Markdown(link -> {
            if (EXTERNAL.matcher(link).matches()) {
                return link;
            }
            String file = StringUtils.substringBefore(link, "#");
            String target =
                    file.isEmpty() ? document : FilenameUtils.normalize(FilenameUtils.getPath(document) + file, true);
            return address(target + link.substring(file.length()));
        });
    }

    Response file(Query query) throws IOException {
        String path = query.get("path");
        Path file = find(path);
        String name = FilenameUtils.getName(path);
        return switch (FilenameUtils.getExtension(path)) {
            case "png" -> Response.of("image/png", TextFiles.bytes(file));
            case "svg" ->
                Response.of("image/svg+xml", TextFiles.bytes(file))
                        .with("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'");
            case "md" ->
                Response.page(
                        name,
                        name.equals("glossary.md") ? NavigationEntry.GLOSSARY : null,
                        "ui/document",
                        Map.of("html", markdownOf(path).html(TextFiles.read(file))));
            default -> Response.page(name, "ui/listing", Map.of("path", path, "lines", lines(file)));
        };
    }

    /** The real path must pass the test too, or a symbolic link could lead anywhere. */
    private Path find(String path) throws IOException {
        try {
            Path file = course.root().resolve(path);
            if (SERVED.matcher(path).matches()
                    && Files.isRegularFile(file)
                    && SERVED.matcher(TextFiles.relative(course.root().toRealPath(), file.toRealPath()))
                            .matches()) {
                return file;
            }
        } catch (InvalidPathException notAPath) {
            // It is refused like any other.
        }
        throw new UserError("'" + path + "' is not one of the course's documents or sources.");
    }

    private static List<Line> lines(Path file) {
        List<String> lines = JavaCode.lines(TextFiles.read(file));
        return IntStream.range(0, lines.size())
                .mapToObj(index -> new Line(index + 1, lines.get(index)))
                .toList();
    }
}
