package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.Suggestion;
import dev.poolcraft.kata.course.TextFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Finds the links within the course that lead to no file, or to no heading in it. Links to the web are not followed. */
public final class Links {

    /** In a table's cell, each escaped bar would put the offsets after it out by one. */
    private static final Parser WITHOUT_TABLES = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private final Map<Path, List<String>> anchors = new HashMap<>();

    /** Each problem starts with its line number. */
    List<String> problems(Path file, Block page) {
        List<String> problems = new ArrayList<>();
        for (Block part : page.descendants().toList()) {
            String destination = part.node() instanceof Link link
                    ? link.getDestination()
                    : part.node() instanceof Image image ? image.getDestination() : null;
            if (destination != null) {
                problem(file, destination)
                        .ifPresent(
                                problem -> problems.add(part.line() + ": the link to " + destination + " " + problem));
            }
        }
        return problems;
    }

    /** For a page that has been copied away from files that it links to: leaves only the text of each such link. */
    public static void removeDead(Path file) throws IOException {
        String source = TextFiles.read(file);
        Block page = new Block(WITHOUT_TABLES.parse(source), source);
        Links links = new Links();
        StringBuilder text = new StringBuilder(source);
        List<Block> parts = page.descendants().toList();
        for (int i = parts.size() - 1; i >= 0; i--) { // Backwards, so that earlier offsets stay true.
            Block part = parts.get(i);
            List<Block> words = part.children();
            if (part.node() instanceof Link link
                    && !words.isEmpty()
                    && links.problem(file, link.getDestination()).isPresent()) {
                text.delete(words.get(words.size() - 1).end(), part.end())
                        .delete(part.start(), words.get(0).start());
            }
        }
        Files.writeString(file, text);
    }

    /** What is wrong with a link in this file, if anything is. */
    public Optional<String> problem(Path file, String destination) {
        URI uri;
        try {
            uri = new URI(destination);
        } catch (URISyntaxException e) {
            return Optional.of("is malformed: " + e.getReason());
        }
        if (uri.isAbsolute()) {
            return Optional.empty();
        }
        Path target = uri.getPath().isEmpty()
                ? file
                : file.resolveSibling(uri.getPath()).normalize();
        if (!Files.exists(target)) {
            return Optional.of("leads to no file");
        }
        if (uri.getFragment() == null) {
            return Optional.empty();
        }
        Path shown = Files.isDirectory(target) ? target.resolve("README.md") : target;
        if (!shown.toString().endsWith(".md")) {
            return Optional.empty();
        }
        List<String> known = Files.exists(shown) ? anchors.computeIfAbsent(shown, Links::anchorsIn) : List.of();
        return known.contains(uri.getFragment())
                ? Optional.empty()
                : Optional.of("leads to no heading." + Suggestion.among(known, uri.getFragment()));
    }

    private static List<String> anchorsIn(Path file) {
        IdGenerator ids = IdGenerator.builder().build();
        return Block.read(file)
                .descendants()
                .filter(Block::isHeading)
                .map(heading -> ids.generateId(heading.text()))
                .toList();
    }
}
