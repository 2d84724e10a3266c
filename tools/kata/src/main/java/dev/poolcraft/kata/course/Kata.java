package dev.poolcraft.kata.course;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One Maven module of the course, which adds one layer.
 *
 * @param packages the layer's packages under {@code dev.poolcraft}, each with its subpackages
 * @param demoClass the fully qualified name of a main class among the kata's tests
 */
public record Kata(Path directory, String title, List<String> packages, String demoClass, List<Step> steps) {
    static final String STEPS_FILE = "steps.yaml";

    static Kata read(Path directory) {
        YamlMap yaml = YamlMap.read(directory.resolve(STEPS_FILE)).allowing("title", "packages", "demo", "steps");
        List<Step> steps = new ArrayList<>();
        for (YamlMap step : yaml.maps("steps")) {
            step.allowing("id", "title", "test", "gaps");
            String id = numberOf(directory) + "." + (steps.size() + 1);
            if (!step.text("id").equals(id)) {
                throw step.error("steps are numbered in order, so " + step.text("id") + " should be " + id);
            }
            List<GapMethod> gaps = step.texts("gaps").stream()
                    .map(gap -> GapMethod.parse(gap, step))
                    .toList();
            if (gaps.isEmpty()) {
                throw step.error("step " + id + " has no gaps");
            }
            steps.add(new Step(id, step.text("title"), step.text("test"), gaps));
        }
        return new Kata(directory, yaml.text("title"), yaml.texts("packages"), yaml.text("demo"), List.copyOf(steps));
    }

    private static String numberOf(Path directory) {
        return directory.getFileName().toString().substring(0, 2);
    }

    /** Such as {@code 04}. */
    public String number() {
        return numberOf(directory);
    }

    /** The folder's name, which is also the artifactId: {@code 04-execute-addworker}. */
    public String name() {
        return directory.getFileName().toString();
    }

    /** The source root that the learner edits. */
    public Path mainSources() {
        return directory.resolve("src/main/java");
    }

    public Path testSources() {
        return directory.resolve("src/test/java");
    }

    public Path lesson() {
        return directory.resolve("README.md");
    }

    @Override
    public String toString() {
        return name();
    }
}
