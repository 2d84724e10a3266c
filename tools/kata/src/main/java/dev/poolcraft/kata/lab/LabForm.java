package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.html.Option;
import dev.poolcraft.kata.html.Templates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The lab's flags as a form. A control is named after its flag. Where a flag's value has parts between colons, each
 * further part has a control of its own.
 */
public final class LabForm {
    private static final List<String> FLAGS =
            List.copyOf(LabFlags.withDefaults(List.of()).keySet());
    private static final List<String> PARTS =
            List.of("capacity", "interval", "wave", "cancelled", "new-core", "new-max");
    private static final Map<String, List<String>> LISTS = Map.of(
            "queue", List.of("array", "linked", "handoff", "delay"),
            "policy", List.of("abort", "discard", "discard-oldest", "caller-runs"),
            "arrivals", List.of("burst", "steady", "random", "waves"));

    private LabForm() {}

    /** The controls, filled in with these values. */
    public static String html(Map<String, String> values) {
        Map<String, Object> model = new HashMap<>();
        Stream.concat(FLAGS.stream(), PARTS.stream()).forEach(name -> model.put(name, values.getOrDefault(name, "")));
        LISTS.forEach((name, options) -> model.put(name, Option.all(options, option -> option, values.get(name))));
        return Templates.render("lab/form", model);
    }

    /** The controls that hold the further parts of a flag's value, given its first. */
    private static List<String> partsAfter(String flag, String first) {
        return switch (LISTS.containsKey(flag) ? first : flag) {
            case "array", "linked" -> List.of("capacity");
            case "steady", "random" -> List.of("interval");
            case "waves" -> List.of("wave", "interval");
            case "cancel-at" -> List.of("cancelled");
            case "resize-at" -> List.of("new-core", "new-max");
            default -> List.of();
        };
    }

    /** What the controls show for a scenario. */
    public static Map<String, String> valuesOf(Scenario scenario) {
        Map<String, String> values = new HashMap<>();
        LabFlags.withDefaults(scenario.flags()).forEach((flag, value) -> {
            List<String> parts = List.of(value.split(":", -1));
            List<String> names = partsAfter(flag, parts.get(0));
            values.put(flag, value.equals("false") ? "" : parts.get(0));
            for (int i = 1; i < parts.size(); i++) {
                values.put(names.get(i - 1), parts.get(i));
            }
        });
        return values;
    }

    /** The flags that the controls stand for. One that is empty leaves its flag out, and a ticked box has no value. */
    public static List<String> flagsOf(Map<String, String> values) {
        List<String> flags = new ArrayList<>();
        for (String flag : FLAGS) {
            String first = values.getOrDefault(flag, "").strip();
            String value = Stream.concat(Stream.of(flag), partsAfter(flag, first).stream())
                    .map(control -> values.getOrDefault(control, "").strip())
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(":"));
            if (!first.isEmpty()) {
                flags.addAll(first.equals("true") ? List.of("--" + flag) : List.of("--" + flag, value));
            }
        }
        return flags;
    }
}
