package dev.poolcraft.kata.lesson;

import java.util.function.UnaryOperator;

/** A question, and the answer that is shown once the learner has guessed. Both are Markdown. */
public record Question(String text, String answer) {

    public Question map(UnaryOperator<String> convert) {
        return new Question(convert.apply(text), convert.apply(answer));
    }
}
