package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * A parsed Markdown document, or a part of one, such as a heading, a paragraph, a table or a link.
 *
 * @param source the text of the whole document
 */
public record Block(Node node, String source) {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    public static Block parse(String markdown) {
        String source = markdown.replace("\uFEFF", "");
        return new Block(PARSER.parse(source), source);
    }

    public static Block read(Path file) {
        return parse(TextFiles.read(file));
    }

    /** The Markdown of the blocks, with a blank line between one and the next. */
    public static String join(List<Block> blocks) {
        return blocks.stream().map(Block::markdown).collect(Collectors.joining("\n\n"));
    }

    public List<Block> children() {
        return Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext)
                .map(child -> new Block(child, source))
                .toList();
    }

    /** Everything inside this block, in the order of the text. */
    Stream<Block> descendants() {
        return children().stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    /** The blocks after one of this document's headings, up to the next heading that is no deeper. */
    public List<Block> under(Block heading) {
        return children().stream()
                .dropWhile(block -> !block.equals(heading))
                .skip(1)
                .takeWhile(block -> !block.isHeading() || block.level() > heading.level())
                .toList();
    }

    public boolean isHeading() {
        return node instanceof Heading;
    }

    public boolean isParagraph() {
        return node instanceof Paragraph;
    }

    /** That of a heading, or 0 for any other block. */
    public int level() {
        return node instanceof Heading heading ? heading.getLevel() : 0;
    }

    /** The bold words with which a paragraph starts, or an empty string. */
    String label() {
        return isParagraph() && node.getFirstChild() instanceof StrongEmphasis label
                ? new Block(label, source).text()
                : "";
    }

    /** Such as "Example: a box", if this paragraph introduces a worked example. */
    public Optional<String> exampleTitle() {
        return Optional.of(Strings.CS.removeEnd(label(), ".")).filter(label -> label.startsWith("Example"));
    }

    /** The Markdown of a table's cells, row by row from its header; none for any other block. */
    public List<List<String>> rows() {
        if (!(node instanceof TableBlock)) {
            return List.of();
        }
        return children().stream()
                .flatMap(headOrBody -> headOrBody.children().stream())
                .map(row -> row.children().stream()
                        .map(cell -> cell.markdown().strip())
                        .toList())
                .toList();
    }

    /** What a reader sees, without the markup. */
    public String text() {
        return descendants()
                .map(part -> part.node instanceof Text words
                        ? words.getLiteral()
                        : part.node instanceof Code code ? code.getLiteral() : "")
                .collect(Collectors.joining());
    }

    public String markdown() {
        // An empty cell of a table has no place in the source.
        return node.getSourceSpans().isEmpty()
                ? ""
                : source.substring(start(), end()).replace("\r\n", "\n");
    }

    int start() {
        return node.getSourceSpans().get(0).getInputIndex();
    }

    int end() {
        SourceSpan last = node.getSourceSpans().get(node.getSourceSpans().size() - 1);
        return last.getInputIndex() + last.getLength();
    }

    int line() {
        return node.getSourceSpans().get(0).getLineIndex() + 1;
    }
}
