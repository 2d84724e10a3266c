package dev.poolcraft.kata.compile;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Compiled code, lowest layer first. */
public record Build(List<Classes> layers) {
    public static final Build EMPTY = new Build(List.of());

    Build plus(Classes top) {
        return new Build(Stream.concat(layers.stream(), Stream.of(top)).toList());
    }

    public List<Path> directories() {
        return layers.stream().map(Classes::directory).toList();
    }
}
