package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.course.Suggestion;
import dev.poolcraft.kata.course.TextFiles;
import dev.poolcraft.kata.course.UserError;
import dev.poolcraft.kata.course.YamlMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named set of flags that makes one point.
 *
 * @param watch what to look for in the timeline
 */
public record Scenario(String name, String title, String watch, List<String> flags) {
    private static final String FILE = "scenarios.yaml";

    /** The first is the one that runs when nothing is asked for. */
    public static List<Scenario> all() {
        return YamlMap.parseList(FILE, TextFiles.resource(Scenario.class, FILE)).stream()
                .map(yaml -> new Scenario(
                        yaml.text("name"),
                        yaml.text("title"),
                        yaml.text("watch"),
                        List.of(yaml.text("flags").split(" "))))
                .toList();
    }

    /** The named scenario, if any, with the flags that the user typed after its own. */
    public static Scenario of(@Nullable String name, List<String> typed) {
        if (typed.isEmpty()) {
            return name == null ? all().get(0) : named(name);
        }
        // What a scenario says about its timeline may not hold with other flags.
        String watch = "Change one flag, predict what will differ, and run it again.";
        if (name == null) {
            return new Scenario("", "Your workload", watch, typed);
        }
        return new Scenario(
                name,
                "Your variation on " + name,
                watch,
                Stream.concat(named(name).flags.stream(), typed.stream()).toList());
    }

    private static Scenario named(String name) {
        List<Scenario> all = all();
        return all.stream()
                .filter(scenario -> scenario.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new UserError("There is no scenario '" + name + "'."
                        + Suggestion.among(all.stream().map(Scenario::name).toList(), name)
                        + " './kata lab --list' shows them all."));
    }
}
