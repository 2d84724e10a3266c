package dev.poolcraft.kata.lesson;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a lesson says about one step, in the order in which a learner reads it. Each part is Markdown, without the bold
 * label that marks it in the file, and with links that are relative to the lesson's folder.
 *
 * @param assumes what the reader has to know already, for one who skips to this step
 * @param body the teaching, with its subheadings, diagrams and worked examples in their places
 * @param predict a question to answer before writing any code
 * @param task which gaps to fill, and what the tests check
 * @param hints from a nudge to an outline
 */
public record Section(String assumes, String body, Question predict, String task, List<String> hints, String takeAway) {

    /** The same with each part converted, to HTML for instance. */
    public Section map(UnaryOperator<String> convert) {
        return new Section(
                convert.apply(assumes),
                convert.apply(body),
                predict.map(convert),
                convert.apply(task),
                hints.stream().map(convert).toList(),
                convert.apply(takeAway));
    }
}
