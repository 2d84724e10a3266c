package dev.poolcraft.kata.lesson;

import dev.poolcraft.kata.course.Kata;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.commonmark.node.Link;
import org.commonmark.node.OrderedList;

/**
 * A lesson: a Markdown file with a section for each step. Its answers and hints are in a second file, so that a plain
 * editor does not show them beside the questions. docs/lessons.md describes both.
 */
public final class Lesson {
    /** From a nudge to an outline. */
    public static final int HINTS_PER_STEP = 3;

    /** That of the heading above each answer and hint. */
    public static final int ENTRY_LEVEL = 3;

    private static final String HINTS_FILE = "HINTS.md";
    private static final int TITLE_LEVEL = 1;
    private static final int SECTION_LEVEL = 2;

    private final Kata kata;
    private final Block page;
    private final Block hintsPage;

    private Lesson(Kata kata) {
        this.kata = kata;
        page = Block.read(kata.lesson());
        hintsPage = Block.read(hintsFile(kata.lesson()));
    }

    public static Lesson of(Kata kata) {
        return new Lesson(kata);
    }

    /** Where a lesson's answers and hints are. */
    public static Path hintsFile(Path lesson) {
        return lesson.resolveSibling(HINTS_FILE);
    }

    /** Whether the line cites {@code ./kata why}, which shows part of an answer. An edition leaves such lines out. */
    public static boolean needsReference(String line) {
        return line.contains("./kata why");
    }

    /** The Markdown between the title and the first step. */
    public String introduction() {
        return Block.join(page.children().stream()
                .dropWhile(block -> block.level() == TITLE_LEVEL)
                .takeWhile(block -> !isStepHeading(block))
                .toList());
    }

    /** The Markdown after the last step, without the {@link #questions}. */
    public String closing() {
        List<Block> closing = new ArrayList<>();
        boolean wanted = false;
        for (Block block : page.children()) {
            if (isStepHeading(block)) {
                closing.clear();
                wanted = false;
            } else if (block.level() == SECTION_LEVEL) {
                wanted = !block.text().equals("Questions");
            }
            if (wanted) {
                closing.add(block);
            }
        }
        return Block.join(closing);
    }

    /** The myths and review questions that end the lesson, if it has any. */
    public List<Question> questions() {
        List<Block> items = under(page, SECTION_LEVEL, "Questions").stream()
                .filter(block -> block.node() instanceof OrderedList)
                .flatMap(list -> list.children().stream())
                .toList();
        return IntStream.range(0, items.size())
                .mapToObj(i -> new Question(Block.join(items.get(i).children()), entry("Question " + (i + 1))))
                .toList();
    }

    /**
     * The step's three hints, as Markdown.
     *
     * @throws UserError if one is missing
     */
    public List<String> hints(Step step) {
        return IntStream.rangeClosed(1, HINTS_PER_STEP)
                .mapToObj(level -> entry(step.id() + " hint " + level))
                .toList();
    }

    /**
     * All that the lesson says about the step.
     *
     * @throws UserError if its section is missing, has another title, or lacks a part
     */
    public Section section(Step step) {
        List<Block> blocks = under(page, SECTION_LEVEL, step.toString().replace("`", "")).stream()
                .filter(block -> !leadsToHints(block))
                .toList();
        if (blocks.isEmpty()) {
            throw new UserError(kata.name() + "/README.md has no section '## " + step + "'.");
        }
        int body = find("Assumes.", blocks.subList(0, 1), 0, step) + 1;
        int predict = find("Predict.", blocks, body, step);
        int task = find("Your turn.", blocks, predict, step);
        int takeAway = find("Take away.", blocks, task, step);
        return new Section(
                withoutLabel(blocks.subList(0, body)),
                Block.join(blocks.subList(body, predict)),
                new Question(withoutLabel(blocks.subList(predict, task)), entry(step.id() + " answer")),
                withoutLabel(blocks.subList(task, takeAway)),
                hints(step),
                withoutLabel(blocks.subList(takeAway, blocks.size())));
    }

    private int find(String label, List<Block> blocks, int from, Step step) {
        return IntStream.range(from, blocks.size())
                .filter(i -> blocks.get(i).label().equals(label))
                .findFirst()
                .orElseThrow(() -> new UserError(kata.name() + "/README.md: step " + step.id()
                        + " needs a paragraph that starts with **" + label
                        + "** The parts are Assumes, the teaching, Predict, Your turn and Take away, in that order."));
    }

    /** The Markdown under one heading of the file of answers and hints. */
    private String entry(String heading) {
        List<Block> blocks = under(hintsPage, ENTRY_LEVEL, heading);
        if (blocks.isEmpty()) {
            throw new UserError(kata.name() + "/" + HINTS_FILE + " has no text under a heading '### " + heading + "'.");
        }
        return Block.join(blocks);
    }

    /** The blocks under a heading; none if there is no such heading. */
    private static List<Block> under(Block document, int level, String title) {
        return document.children().stream()
                .filter(block -> block.level() == level && block.text().equals(title))
                .findFirst()
                .map(document::under)
                .orElse(List.of());
    }

    private static String withoutLabel(List<Block> blocks) {
        return Block.join(blocks).replaceFirst("^\\*\\*[^*]+\\*\\*\\s*", "");
    }

    /** Such a paragraph is for readers of the file. Other views show answers and hints in their own way. */
    private static boolean leadsToHints(Block block) {
        return block.isParagraph()
                && block.node().getFirstChild() instanceof Link link
                && link.getDestination().startsWith(HINTS_FILE + "#");
    }

    private static boolean isStepHeading(Block block) {
        return block.level() == SECTION_LEVEL && block.text().matches("\\w+\\.\\w+ .*");
    }
}
