package dev.poolcraft.kata.slides;

import dev.poolcraft.kata.lesson.Block;
import dev.poolcraft.kata.lesson.Question;
import dev.poolcraft.race.trace.RaceTrace;
import org.jspecify.annotations.Nullable;

/**
 * One slide. Its text is Markdown.
 *
 * @param label the small line above the title, which says where in the course this is
 * @param answer shown when the speaker asks for it, or empty
 * @param notes for the speaker alone
 */
record Slide(
        String label,
        String title,
        String body,
        String answer,
        @Nullable RaceTrace race,
        String notes) {
    static Slide of(String label, String title, String body, String notes) {
        return new Slide(label, title, body, "", null, notes);
    }

    /** The first paragraph of the answer is revealed, and the rest is for the speaker. */
    static Slide quiz(String label, String title, Question question) {
        return new Slide(
                label,
                title,
                question.text(),
                Block.parse(question.answer()).children().get(0).markdown(),
                null,
                "Have everyone commit to an answer before you show it.\n\n" + question.answer());
    }

    static Slide race(String label, Races.Race race) {
        String notes = race.guard().why() + "\n\nThis is the model answer without one guard. To see which: `./kata why "
                + race.guard().name() + "`";
        return new Slide(label, "What goes wrong here?", "", "", race.trace(), notes);
    }

    Slide withNote(String note) {
        return new Slide(label, title, body, answer, race, notes + "\n\n" + note);
    }
}
