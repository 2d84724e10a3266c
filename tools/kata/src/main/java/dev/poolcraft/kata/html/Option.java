package dev.poolcraft.kata.html;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of several things to choose from. A template cannot compare values, so it is told which one is chosen. */
public record Option(Object value, String words, boolean selected) {

    public static <T> List<Option> all(List<T> values, Function<T, String> words, @Nullable T selected) {
        return values.stream()
                .map(value -> new Option(value, words.apply(value), value.equals(selected)))
                .toList();
    }
}
