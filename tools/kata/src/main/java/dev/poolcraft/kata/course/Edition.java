package dev.poolcraft.kata.course;

import java.util.List;

/**
 * What a student edition knows about itself. It names neither a planted bug nor that bug's step.
 *
 * @param version the course's release, then a plus sign and a digest of the files that were handed out
 * @param open the ids of the steps that were left unwritten
 * @param hasAnswers whether it holds the model answers and the catalogue, to be shown once a step passes
 */
public record Edition(String version, List<String> open, boolean hasBug, boolean hasAnswers) {
    public static final String FILE_NAME = "edition.yaml";

    /** The folder that stands in for {@code solutions} in an edition with answers. */
    public static final String ANSWERS = ".answers";

    private static final String FORMAT = "1";

    /** Reads the text of {@value #FILE_NAME}, which a message calls {@code file}. */
    public static Edition parse(String file, String text) {
        YamlMap yaml = YamlMap.parse(file, text);
        if (!yaml.text("format").equals(FORMAT)) {
            throw yaml.error("only a later release of the course reads format " + yaml.text("format"));
        }
        return new Edition(yaml.text("version"), yaml.texts("open"), yaml.flag("bug"), yaml.flag("answers"));
    }

    public String toYaml() {
        return """
                # Describes this edition to the runner and the grader. Hand it in with your work, unchanged.
                format: %s
                version: %s
                open: [%s]
                bug: %s
                answers: %s
                """.formatted(FORMAT, version, String.join(", ", open), hasBug, hasAnswers);
    }

    /** The steps that its learner is asked to make pass. A planted bug may be in any step of the katas. */
    public List<Step> assignedSteps(Course course) {
        return course.allSteps().stream()
                .filter(step -> open.contains(step.id()) || (hasBug && hasFilledIn(step, course)))
                .toList();
    }

    /** Whether it handed the step out finished, which no edition does with a track's. */
    public boolean hasFilledIn(Step step, Course course) {
        return !open.contains(step.id()) && !course.kataOf(step).isTrack();
    }
}
