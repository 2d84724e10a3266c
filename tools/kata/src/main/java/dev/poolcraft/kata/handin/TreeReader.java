package dev.poolcraft.kata.handin;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Edition;
import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.source.Handout;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Reads a folder or an archive, and the archives inside it, into {@link Node}s. A failure costs only its own node. */
final class TreeReader {
    private static final Set<String> SYSTEM_FILES = Set.of("__MACOSX", "Thumbs.db", "desktop.ini");
    private static final int MOST_SOURCE_MEGABYTES = 4;
    private static final long LARGEST_NESTED_MEGABYTES = 200;

    private final Spool spool;
    private final Predicate<Path> isReport;
    private final Map<String, Kata> katas;
    private final Pattern kataSource;

    /** @param isReport picks out what the grader itself wrote, which may lie among the hand-ins */
    TreeReader(Course course, Spool spool, Predicate<Path> isReport) {
        this.spool = spool;
        this.isReport = isReport;
        this.katas = course.allKatas().stream().collect(Collectors.toMap(Kata::name, kata -> kata));
        this.kataSource = Pattern.compile(katas.keySet().stream()
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<![^/])(", ")/src/main/java/(.+\\.java)$")));
    }

    Node read(Path path) {
        Node top = new Node(String.valueOf(path.getFileName()));
        if (Files.isDirectory(path)) {
            top.isContainer = true;
            readFolder(top, path, List.of());
        } else if (Archives.isArchive(top.name)) {
            attempt(top, () -> readArchive(top, path, UnpackLimit.forFile(Files.size(path))));
        }
        return top;
    }

    private void readFolder(Node top, Path folder, List<String> above) {
        try (Stream<Path> listed = Files.list(folder)) {
            for (Path file : listed.filter(isReport.negate()).sorted().toList()) {
                List<String> path = new ArrayList<>(above);
                path.add(file.getFileName().toString());
                readFile(top, file, path);
            }
        } catch (IOException e) {
            top.descendant(above).refuse("cannot be read: " + e);
        } catch (UserError tooDeep) {
            // If this folder is too deep as well, descendant throws again, and the folder above it is refused.
            top.descendant(above).refuse(String.valueOf(tooDeep.getMessage()));
        }
    }

    private void readFile(Node top, Path file, List<String> path) {
        // Links at the top are the instructor's own. One further down could lead to the reference.
        boolean isLink = Files.isSymbolicLink(file) && (path.size() > 1 || katas.containsKey(path.get(0)));
        boolean isFolder = !isLink && Files.isDirectory(file);
        Entry entry = new Entry(path, isFolder, isLink, file.toFile().length(), () -> Files.newInputStream(file));
        if (isFolder && !isIgnored(entry.name())) {
            top.mention(entry.path(), true);
            readFolder(top, file, entry.path());
        } else if (isLink || Files.isRegularFile(file)) {
            take(top, entry, node -> readArchive(node, file, UnpackLimit.forFile(entry.size())));
        }
    }

    private void readArchive(Node archive, Path file, UnpackLimit limit) throws IOException {
        Archives.list(
                archive.name,
                file,
                limit,
                entry -> take(archive, entry, nested -> {
                    if (entry.size() > LARGEST_NESTED_MEGABYTES << 20) {
                        throw new UserError("is larger than " + LARGEST_NESTED_MEGABYTES + " MB");
                    }
                    UnpackLimit inner = limit.nested();
                    try (InputStream content = entry.content().get()) {
                        spool.asFile(content, copy -> readArchive(nested, copy, inner));
                    }
                }));
    }

    private void take(Node top, Entry entry, IOConsumer<Node> readAsArchive) {
        if (entry.path().isEmpty() || entry.folders().stream().anyMatch(TreeReader::isIgnored)) {
            return;
        }
        if (!entry.isLink() && List.of(Edition.FILE_NAME, Handout.FILE_NAME).contains(entry.name())) {
            takeEdition(top.descendant(entry.folders()), entry);
            return;
        }
        if (isIgnored(entry.name())) {
            return;
        }
        String path = String.join("/", entry.path());
        Matcher source = kataSource.matcher(path);
        if (!entry.isFolder() && source.find()) {
            Node copy = top.descendant(List.of(StringUtils.split(path.substring(0, source.start()), '/')));
            // Every hand-in has the same few paths, so they share the strings.
            var name = new Node.SourceName(
                    Objects.requireNonNull(katas.get(source.group(1))),
                    source.group(2).intern());
            takeSource(copy, name, entry);
        } else if (!entry.isFolder() && !entry.isLink() && Archives.isArchive(entry.name())) {
            Node archive = top.descendant(entry.path());
            archive.isContainer = true;
            attempt(archive, () -> readAsArchive.accept(archive));
        } else {
            top.mention(entry.path(), entry.isFolder());
        }
    }

    private void takeSource(Node copy, Node.SourceName name, Entry entry) {
        copy.isCopy = true;
        copy.isContainer = true;
        if (copy.problem != null) {
            return;
        }
        copy.problem = problemOf(() -> {
            if (entry.isLink()) {
                throw new UserError("has " + entry.name() + " as a link to another file, and links are not followed");
            }
            byte[] content = contentOf(entry, copy.sourceBytes);
            copy.sourceBytes += content.length;
            copy.sources.put(name, spool.put(content));
        });
    }

    private void takeEdition(Node copy, Entry entry) {
        // Without its description a hand-in is still graded, and its row says on which steps.
        var unused = problemOf(() -> {
            if (entry.name().equals(Edition.FILE_NAME)) {
                copy.edition = Edition.parse(entry.name(), TextFiles.decode(contentOf(entry, 0)));
            } else if (copy.edition == null) {
                copy.edition = Handout.describe(contentOf(entry, 0));
            }
        });
    }

    private static byte[] contentOf(Entry entry, int bytesSoFar) throws IOException {
        if (entry.size() > (MOST_SOURCE_MEGABYTES << 20) - bytesSoFar) {
            throw new UserError("has more than " + MOST_SOURCE_MEGABYTES + " MB of kata sources");
        }
        try (InputStream in = entry.content().get()) {
            return in.readAllBytes();
        }
    }

    private static void attempt(Node archive, IORunnable reading) {
        String problem = problemOf(reading);
        if (problem != null) {
            archive.refuse(problem);
        }
    }

    private static @Nullable String problemOf(IORunnable reading) {
        try {
            reading.run();
            return null;
        } catch (UncheckedIOException ofTheSpool) {
            throw ofTheSpool;
        } catch (UserError refused) {
            return refused.getMessage();
        } catch (IOException | RuntimeException damaged) {
            // The archive readers meet some damage with an unchecked exception. The root cause names no scratch file.
            return "cannot be read, and may be damaged (" + ExceptionUtils.getRootCauseMessage(damaged) + ")";
        }
    }

    /** Hidden files, which include the runner's backups, and what operating systems leave behind. */
    private static boolean isIgnored(String name) {
        return name.startsWith(".") || SYSTEM_FILES.contains(name);
    }
}
