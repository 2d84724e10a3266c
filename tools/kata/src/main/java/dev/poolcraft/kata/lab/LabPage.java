package dev.poolcraft.kata.lab;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.poolcraft.kata.course.TextFiles;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.StringSubstitutor;

/** One HTML page that needs no script and no other file. */
public final class LabPage {
    private LabPage() {}

    public static String of(Scenario scenario, String command, Timeline timeline) {
        String summary = Summary.of(timeline).stream()
                .map(line -> "<li>" + escapeHtml4(line) + "</li>")
                .collect(Collectors.joining("\n"));
        return new StringSubstitutor(Map.of(
                        "title", escapeHtml4(scenario.title()),
                        "lesson", escapeHtml4(scenario.watch()),
                        "command", escapeHtml4(command),
                        "chart", Chart.of(timeline),
                        "summary", summary))
                .setDisableSubstitutionInValues(true)
                .replace(TextFiles.resource(LabPage.class, "page.html"));
    }
}
