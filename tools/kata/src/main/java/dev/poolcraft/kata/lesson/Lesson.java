package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Node;

/** A kata's README.md, which has a section for each step with its hints folded in it. */
public final class Lesson {
    /** From a nudge to an outline. */
    public static final int HINTS_PER_STEP = 3;

    private static final int STEP_HEADING_LEVEL = 2;

    private final String name;
    private final Page page;

    private Lesson(Kata kata) {
        name = kata.name() + "/" + kata.lesson().getFileName();
        page = new Page(kata.lesson());
    }

    /** Whether the line cites {@code ./kata why}, which shows part of an answer. An edition leaves such lines out. */
    public static boolean needsReference(String line) {
        return line.contains("./kata why");
    }

    /** A line for each citation that an edition could not leave out without breaking a sentence. */
    List<String> entangledCitations() {
        List<String> lines = page.lines();
        return IntStream.range(0, lines.size())
                .filter(i ->
                        needsReference(lines.get(i)) && !lines.get(i).strip().matches("\\p{Lu}.*\\."))
                .mapToObj(i -> name + ":" + (i + 1)
                        + ": an edition drops a line that cites './kata why', so make it whole sentences")
                .toList();
    }

    public static Lesson of(Kata kata) {
        return new Lesson(kata);
    }

    /**
     * The step's three hints, as Markdown.
     *
     * @throws UserError if its section is missing, has another title or has another number of hints
     */
    public List<String> hints(Step step) {
        List<String> hints = new ArrayList<>();
        Node opening = null;
        for (Node block : section(step)) {
            String html = block instanceof HtmlBlock tag ? tag.getLiteral().strip() : "";
            if (html.equals("<details><summary>Hint " + (hints.size() + 1) + "</summary>")) {
                opening = block;
            } else if (opening != null && html.startsWith("</details>")) {
                hints.add(page.between(opening, block));
                opening = null;
            }
        }
        if (hints.size() != HINTS_PER_STEP || hints.contains("")) {
            throw new UserError(
                    name + ": step " + step.id() + " needs " + HINTS_PER_STEP + " hints and has "
                            + hints.stream().filter(hint -> !hint.isEmpty()).count()
                            + ". Each is a line <details><summary>Hint N</summary>, its text and a line </details>, with blank lines between.");
        }
        return hints;
    }

    private List<Node> section(Step step) {
        List<Node> fromHeading = page.blocks().stream()
                .dropWhile(block -> !(block instanceof Heading heading
                        && heading.getLevel() == STEP_HEADING_LEVEL
                        && Page.textOf(heading).equals(step.toString().replace("`", ""))))
                .toList();
        if (fromHeading.isEmpty()) {
            throw new UserError(name + " has no section '## " + step + "'.");
        }
        return fromHeading.stream()
                .skip(1)
                .takeWhile(block -> !(block instanceof Heading heading && heading.getLevel() <= STEP_HEADING_LEVEL))
                .toList();
    }
}
