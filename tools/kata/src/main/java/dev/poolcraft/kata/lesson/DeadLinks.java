package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.commonmark.node.Link;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** For a page that has been copied away from some of the files that it links to. */
public final class DeadLinks {
    /** It knows no tables, because in a cell each escaped bar would put the offsets after it out by one. */
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private DeadLinks() {}

    /** Leaves only the text of each link that leads nowhere. */
    public static void unlink(Path file) throws IOException {
        String source = TextFiles.read(file);
        Block page = new Block(PARSER.parse(source), source);
        LinkCheck links = new LinkCheck();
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
}
