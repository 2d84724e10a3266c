package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.Course;
import dev.poolcraft.kata.course.Step;
import dev.poolcraft.kata.course.Suggestion;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.course.YamlMap;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The slips and right answers in {@code solutions/catalogue}. */
public record Catalogue(List<Answer> answers) {

    /** Reads every entry. A malformed one, or a student edition, is a {@link UserError}. */
    public static Catalogue load(Course course) {
        return load(course, course.solutions().resolve("catalogue"));
    }

    /** Reads the YAML files of any folder as a catalogue. */
    public static Catalogue load(Course course, Path folder) {
        course.requireReference();
        Map<String, Answer> answers = new LinkedHashMap<>();
        for (Path file : TextFiles.under(folder, ".yaml")) {
            for (YamlMap entry : YamlMap.readList(file)) {
                Answer answer = read(entry, course);
                if (answers.put(answer.name(), answer) != null) {
                    throw entry.error("another entry is already called " + answer.name());
                }
            }
        }
        return new Catalogue(List.copyOf(answers.values()));
    }

    static Answer read(YamlMap entry, Course course) {
        entry.allowing("name", "step", "kind", "guard", "starter", "why", "edits");
        String id = entry.text("step");
        Step step = course.allSteps().stream()
                .filter(known -> known.id().equals(id))
                .findFirst()
                .orElseThrow(() -> entry.error("there is no step " + id));
        Answer.Kind kind = switch (entry.text("kind")) {
            case "slip" -> Answer.Kind.SLIP;
            case "race" -> Answer.Kind.RACE;
            case "right" -> Answer.Kind.RIGHT;
            default -> throw entry.error("'kind' should be slip, race or right");
        };
        boolean guard = entry.flag("guard");
        if (guard && kind != Answer.Kind.RACE) {
            throw entry.error("only a race can be a guard");
        }
        List<Edit> edits = entry.maps("edits").stream().map(Edit::read).toList();
        return new Answer(
                entry.text("name"),
                course.kataOf(step),
                step,
                kind,
                guard,
                entry.flag("starter"),
                entry.text("why").strip(),
                edits);
    }

    public Answer named(String name) {
        return answers.stream()
                .filter(answer -> answer.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new UserError("The catalogue has no entry '" + name + "'."
                        + Suggestion.among(answers.stream().map(Answer::name).toList(), name)));
    }
}
