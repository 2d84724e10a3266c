package dev.poolcraft.kata.course;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** A YAML mapping whose errors say where it is. Every scalar is text, so step 04.10 never becomes the number 4.1. */
public final class YamlMap {
    private final String place;
    private final Map<?, ?> values;

    private YamlMap(String place, @Nullable Object value) {
        this.place = place;
        if (!(value instanceof Map<?, ?> map)) {
            throw new UserError(place + ": expected 'key: value' lines.");
        }
        this.values = map;
    }

    public static YamlMap read(Path file) {
        return parse(file.toString(), TextFiles.read(file));
    }

    static YamlMap parse(String file, String text) {
        return new YamlMap(file, load(file, text));
    }

    /** Reads a file that is a list of mappings. */
    public static List<YamlMap> readList(Path file) {
        return parseList(file.toString(), TextFiles.read(file));
    }

    public static List<YamlMap> parseList(String file, String text) {
        return mapsIn(file, load(file, text));
    }

    private static @Nullable Object load(String file, String text) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setLabel(file)
                .build();
        try {
            // The failsafe schema has no null, so loadFromString would crash on a file without a document.
            Iterator<Object> documents =
                    new Load(settings).loadAllFromString(text).iterator();
            Object first = documents.hasNext() ? documents.next() : null;
            if (documents.hasNext()) {
                throw new UserError(file + " should hold one YAML document, with no '---' line in it.");
            }
            return first;
        } catch (YamlEngineException e) {
            throw new UserError(file + " is not valid YAML: " + e.getMessage(), e);
        }
    }

    private static List<YamlMap> mapsIn(String place, @Nullable Object value) {
        List<YamlMap> maps = new ArrayList<>();
        for (Object item : listIn(place, value)) {
            maps.add(new YamlMap(place + ", item " + (maps.size() + 1), item));
        }
        return maps;
    }

    private static List<?> listIn(String place, @Nullable Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        throw new UserError(place + ": expected a list.");
    }

    /** Refuses any other key, which is most likely a misspelt one. */
    public YamlMap allowing(String... keys) {
        for (Object key : values.keySet()) {
            String name = String.valueOf(key);
            if (!List.of(keys).contains(name)) {
                throw error("unknown key '" + name + "'; the keys are " + String.join(", ", keys));
            }
        }
        return this;
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public String text(String key) {
        if (values.get(key) instanceof String text) {
            return text;
        }
        throw error("'" + key + "' " + (has(key) ? "should be text" : "is missing"));
    }

    /** False if the key is left out. */
    public boolean flag(String key) {
        if (has(key) && !text(key).matches("true|false")) {
            throw error("'" + key + "' should be true or false");
        }
        return has(key) && text(key).equals("true");
    }

    public List<String> texts(String key) {
        return listIn(place + ", " + key, values.get(key)).stream()
                .map(String::valueOf)
                .toList();
    }

    public List<YamlMap> maps(String key) {
        return mapsIn(place + ", " + key, values.get(key));
    }

    public UserError error(String problem) {
        return new UserError(place + ": " + problem + ".");
    }
}
