package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Code;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A parsed Markdown file. */
final class Page {
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private final String text;
    private final List<String> lines;
    private final Node document;

    Page(Path file) {
        text = TextFiles.read(file).replace("\uFEFF", "");
        lines = text.lines().toList();
        document = PARSER.parse(text);
    }

    /** The top-level blocks, in order. */
    List<Node> blocks() {
        return childrenOf(document);
    }

    private static List<Node> childrenOf(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            children.add(child);
        }
        return children;
    }

    /** Every node, in order. */
    List<Node> nodes() {
        List<Node> nodes = new ArrayList<>();
        collect(document, nodes);
        return nodes;
    }

    private static void collect(Node parent, List<Node> nodes) {
        for (Node child : childrenOf(parent)) {
            nodes.add(child);
            collect(child, nodes);
        }
    }

    String text() {
        return text;
    }

    List<String> lines() {
        return lines;
    }

    /** The Markdown after one block and before another. */
    String between(Node first, Node second) {
        int start =
                first.getSourceSpans().get(first.getSourceSpans().size() - 1).getLineIndex() + 1;
        return String.join("\n", lines.subList(start, lineOf(second) - 1)).strip();
    }

    static int lineOf(Node node) {
        return node.getSourceSpans().get(0).getLineIndex() + 1;
    }

    /** What a reader sees of a heading. */
    static String textOf(Node heading) {
        StringBuilder text = new StringBuilder();
        List<Node> parts = new ArrayList<>();
        collect(heading, parts);
        for (Node part : parts) {
            if (part instanceof Text words) {
                text.append(words.getLiteral());
            } else if (part instanceof Code code) {
                text.append(code.getLiteral());
            }
        }
        return text.toString();
    }
}
