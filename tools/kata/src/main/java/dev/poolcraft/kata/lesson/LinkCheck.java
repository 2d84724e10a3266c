package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.Suggestion;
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

/** Checks that links within the course lead to a file, and to a heading in it. Links to the web are not followed. */
final class LinkCheck {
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

    Optional<String> problem(Path file, String destination) {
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
        List<String> known = Files.exists(shown) ? anchors.computeIfAbsent(shown, LinkCheck::anchorsIn) : List.of();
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
