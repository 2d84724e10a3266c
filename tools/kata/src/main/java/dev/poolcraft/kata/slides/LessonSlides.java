package dev.poolcraft.kata.slides;

import dev.poolcraft.kata.lesson.Block;
import java.util.ArrayList;
import java.util.List;

/** Cuts a lesson's text into slides. A figure is a diagram, a table, a list or a piece of code. */
final class LessonSlides {
    /** About as many characters as fit a slide in type that a room can read. */
    private static final int FULL_SLIDE = 800;

    /** Fewer characters than this are not left on a slide of their own. */
    private static final int ONE_LINE = 80;

    private LessonSlides() {}

    /** The room sees the first paragraph under each heading, and each figure. The prose around them is the speaker's. */
    static List<Slide> slides(String label, String title, String markdown) {
        List<Block> blocks = Block.parse(markdown).children();
        List<Slide> slides = new ArrayList<>();
        String heading = title;
        List<Block> leadIn = new ArrayList<>();
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            boolean opensSection = i == 0 || blocks.get(i - 1).isHeading();
            if (block.isHeading()) {
                heading = block.markdown().replaceFirst("^#+\\s*", "");
            } else if (isFigure(block) && lastSlideAnnounces(slides, blocks, i)) {
                slides.set(slides.size() - 1, Slide.of(label, heading, Block.join(blocks.subList(i - 1, i + 1)), ""));
            } else if (isFigure(block)) {
                String caption =
                        leadIn.stream().findFirst().flatMap(Block::exampleTitle).orElse(heading);
                slides.add(Slide.of(label, caption, block.markdown(), Block.join(leadIn)));
                leadIn.clear();
            } else if (opensSection && block.exampleTitle().isEmpty()) {
                slides.add(Slide.of(label, heading, block.markdown(), ""));
            } else if (slides.isEmpty() || (i + 1 < blocks.size() && isFigure(blocks.get(i + 1)))) {
                leadIn.add(block);
            } else {
                slides.add(slides.remove(slides.size() - 1).withNote(block.markdown()));
            }
        }
        return slides;
    }

    /** All of the text, in parts that each fit a slide. A figure stays with the paragraph before it. */
    static List<String> pages(String markdown) {
        List<String> passages = new ArrayList<>();
        for (Block block : Block.parse(markdown).children()) {
            append(passages, block.markdown(), isFigure(block));
        }
        List<String> pages = new ArrayList<>();
        for (String passage : passages) {
            int used = pages.isEmpty() ? 0 : pages.get(pages.size() - 1).length();
            append(pages, passage, used < ONE_LINE || used + passage.length() <= FULL_SLIDE);
        }
        return pages;
    }

    private static void append(List<String> parts, String text, boolean toTheLast) {
        parts.add(toTheLast && !parts.isEmpty() ? parts.remove(parts.size() - 1) + "\n\n" + text : text);
    }

    /** Whether the last slide is just the paragraph before this figure, and ends with a colon that leads to it. */
    private static boolean lastSlideAnnounces(List<Slide> slides, List<Block> blocks, int figure) {
        String last = slides.isEmpty() ? "" : slides.get(slides.size() - 1).body();
        return last.endsWith(":") && last.equals(blocks.get(figure - 1).markdown());
    }

    private static boolean isFigure(Block block) {
        return !block.isParagraph() && !block.isHeading();
    }
}
