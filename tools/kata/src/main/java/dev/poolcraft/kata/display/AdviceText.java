package dev.poolcraft.kata.display;

import dev.poolcraft.kata.advice.Advice;
import dev.poolcraft.kata.advice.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.WordUtils;

/** Advice as a terminal shows it, below the failure. There is room for only the likeliest mistake. */
public final class AdviceText {
    private static final String INDENT = "       ";
    private static final int TEXT_WIDTH = 92;

    private AdviceText() {}

    public static List<String> lines(Advice advice, Style style) {
        Diagnosis diagnosis = advice.diagnosis();
        List<String> lines = new ArrayList<>(List.of(""));
        advice.notices().forEach(notice -> lines.add(style.notice(notice)));
        diagnosis.mistakes().stream().findFirst().ifPresent(mistake -> {
            lines.add(style.notice("Look   " + mistake.place()));
            WordUtils.wrap(mistake.explanation(), TEXT_WIDTH).lines().forEach(line -> lines.add(INDENT + line));
            lines.add(INDENT + "See " + mistake.passage());
        });
        for (Advice.Target target : advice.targets()) {
            String method = target.line() == 0 ? "" : ":" + target.line() + "  " + target.method();
            lines.add("%-6s %s%s".formatted(target.verb(), target.file(), method));
        }
        for (Diagnosis.EarlierAnswer answer : diagnosis.earlierAnswers()) {
            lines.add("Also   %s  %s (step %s)"
                    .formatted(answer.place(), answer.method(), answer.step().id()));
        }
        if (!diagnosis.earlierAnswers().isEmpty()) {
            lines.add(
                    INDENT + "The failure also ran through this earlier code. Look there if this step's seems right.");
        }
        lines.add("Read   " + advice.reading());
        return lines;
    }
}
