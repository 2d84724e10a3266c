package dev.poolcraft.kata.slides;

import dev.poolcraft.kata.html.Markdown;
import dev.poolcraft.kata.lesson.Block;
import dev.poolcraft.kata.lesson.Question;
import dev.poolcraft.kata.player.Player;
import dev.poolcraft.kata.source.Answer;
import dev.poolcraft.race.trace.RaceTrace;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * One slide. Its text is Markdown.
 *
 * @param label the small line above the title, which says where in the course this is
 * @param answer shown when the speaker asks for it, or empty
 * @param player the HTML of a race to play, or empty
 * @param notes for the speaker alone
 */
record Slide(String label, String title, String body, String answer, String player, String notes) {
    /** Links within the course would lead nowhere, so they get an address by which the page's script removes them. */
    private static final Markdown MARKDOWN = new Markdown(link -> link.startsWith("https:") ? link : "#");

    static Slide of(String label, String title, String body, String notes) {
        return new Slide(label, title, body, "", "", notes);
    }

    /** The first paragraph of the answer is revealed, and the rest is for the speaker. */
    static Slide quiz(String label, String title, Question question) {
        return new Slide(
                label,
                title,
                question.text(),
                Block.parse(question.answer()).children().get(0).markdown(),
                "",
                "Have everyone commit to an answer before you show it.\n\n" + question.answer());
    }

    static Slide race(String label, Answer guard, RaceTrace trace) {
        String notes = guard.why() + "\n\nThis is the model answer without one guard. To see which: `./kata why "
                + guard.name() + "`";
        return new Slide(label, "What goes wrong here?", "", "", Player.html(trace), notes);
    }

    Slide withNote(String note) {
        return new Slide(label, title, body, answer, player, notes + "\n\n" + note);
    }

    /** The same slide with its text as HTML. */
    Slide html() {
        // A step's first slide has the step's title as its own.
        String where = Strings.CS.removeEnd(label, " " + title);
        return new Slide(
                where, inline(title), MARKDOWN.html(body), MARKDOWN.html(answer), player, MARKDOWN.html(notes));
    }

    static String inline(String markdown) {
        return StringUtils.substringBetween(MARKDOWN.html(markdown), "<p>", "</p>");
    }
}
