package dev.poolcraft.kata.lab;

import dev.poolcraft.kata.html.Option;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The lab's flags as a form. A control is named after its flag. Where a flag's value has parts between colons, each
 * further part has a control of its own.
 */
public final class LabForm {

    /** Controls that belong together. */
    public record Group(String legend, List<Control> controls) {}

    /** A list if it has options, and otherwise an input of the given type. */
    public record Control(String name, String label, String type, String value, List<Option> options) {}

    private record Field(String name, String label, String type, List<String> options) {
        Field(String name, String label, String type, String... options) {
            this(name, label, type, List.of(options));
        }
    }

    private static final String NUMBER = "number";
    private static final String LIST = "";
    private static final String CHECKBOX = "checkbox";

    private static final List<Map.Entry<String, List<Field>>> FORM = List.of(
            Map.entry(
                    "Pool",
                    List.of(
                            new Field("core", "Core size", NUMBER),
                            new Field("max", "Maximum size", "text"),
                            new Field("queue", "Queue", LIST, "array", "linked", "handoff", "delay"),
                            new Field("capacity", "Its capacity", NUMBER),
                            new Field("policy", "When full", LIST, "abort", "discard", "discard-oldest", "caller-runs"),
                            new Field("keep-alive", "Keep-alive, ms", NUMBER),
                            new Field("core-timeout", "Core workers time out", CHECKBOX))),
            Map.entry(
                    "Tasks",
                    List.of(
                            new Field("tasks", "How many", NUMBER),
                            new Field("task-time", "Each takes, ms", NUMBER),
                            new Field("arrivals", "Arrivals", LIST, "burst", "steady", "random", "waves"),
                            new Field("interval", "Apart, ms", NUMBER),
                            new Field("wave", "Tasks in a wave", NUMBER),
                            new Field("delay", "Due after, ms", NUMBER),
                            new Field("fail-every", "Every Nth throws", NUMBER))),
            Map.entry(
                    "Events",
                    List.of(
                            new Field("shutdown-at", "shutdown at, ms", NUMBER),
                            new Field("shutdown-now-at", "shutdownNow at, ms", NUMBER),
                            new Field("cancel-at", "Cancel at, ms", NUMBER),
                            new Field("cancelled", "Task to cancel", NUMBER),
                            new Field("resize-at", "Resize at, ms", NUMBER),
                            new Field("new-core", "New core size", NUMBER),
                            new Field("new-max", "New maximum", NUMBER))));

    /** The controls that are no flag of their own. */
    private static final List<String> PARTS =
            List.of("capacity", "interval", "wave", "cancelled", "new-core", "new-max");

    private LabForm() {}

    /** The controls that hold the further parts of a flag's value, given its first. */
    private static List<String> partsAfter(String flag, String first) {
        return switch (flag) {
            case "queue" -> List.of("array", "linked").contains(first) ? List.of("capacity") : List.of();
            case "arrivals" ->
                first.equals("waves")
                        ? List.of("wave", "interval")
                        : first.equals("burst") ? List.of() : List.of("interval");
            case "cancel-at" -> List.of("cancelled");
            case "resize-at" -> List.of("new-core", "new-max");
            default -> List.of();
        };
    }

    public static List<Group> groups(Map<String, String> values) {
        return FORM.stream()
                .map(group -> new Group(
                        group.getKey(),
                        group.getValue().stream()
                                .map(field -> control(field, values.getOrDefault(field.name(), "")))
                                .toList()))
                .toList();
    }

    private static Control control(Field field, String value) {
        List<Option> options = Option.all(field.options(), option -> option, value);
        return new Control(field.name(), field.label(), field.type(), value, options);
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

    /** The flags that the controls stand for. One that is empty leaves its flag out. */
    public static List<String> flagsOf(Map<String, String> values) {
        List<String> flags = new ArrayList<>();
        for (Field field :
                FORM.stream().flatMap(group -> group.getValue().stream()).toList()) {
            String first = values.getOrDefault(field.name(), "").strip();
            if (!first.isEmpty() && !PARTS.contains(field.name())) {
                flags.add("--" + field.name());
                if (!field.type().equals(CHECKBOX)) {
                    Stream<String> rest = partsAfter(field.name(), first).stream()
                            .map(part -> values.getOrDefault(part, ""))
                            .filter(part -> !part.isEmpty());
                    flags.add(String.join(
                            ":", Stream.concat(Stream.of(first), rest).toList()));
                }
            }
        }
        return flags;
    }
}
