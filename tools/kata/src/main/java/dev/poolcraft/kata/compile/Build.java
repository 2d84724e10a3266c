package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.verdict.Place;
import dev.poolcraft.kata.verdict.SourceRoot;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Compiled code, lowest layer first. It is sent to the child JVMs as it is. */
public record Build(List<Layer> layers) {
    public static final Build EMPTY = new Build(List.of());

    private static final int MOST_LAYER_PLACES = 4;

    /**
     * A directory of class files that never changes.
     *
     * @param api a fingerprint of all that other code can be compiled against
     */
    public record Layer(SourceRoot origin, String directory, String api) {
        public File classFile(String className) {
            return new File(directory, className.replace('.', '/') + ".class");
        }
    }

    Build plus(Layer top) {
        return new Build(Stream.concat(layers.stream(), Stream.of(top)).toList());
    }

    /** As a class path. The tests come first, so that no class of a layer can stand in for one of them. */
    public List<Path> directories() {
        return testsFirst().map(layer -> Path.of(layer.directory())).toList();
    }

    /** The layer from which that class path gives the class. */
    public Optional<Layer> holding(String className) {
        return testsFirst().filter(layer -> layer.classFile(className).isFile()).findFirst();
    }

    private Stream<Layer> testsFirst() {
        return layers.stream()
                .sorted(Comparator.comparing(layer -> !layer.origin().tests()));
    }

    /** Of a stack trace, the innermost few lines of the layers, then the line of the test. */
    public List<Place> places(StackTraceElement... stack) {
        List<Place> all = Arrays.stream(stack)
                .distinct()
                .filter(frame -> frame.getLineNumber() > 0)
                .flatMap(frame -> place(frame).stream())
                .distinct()
                .toList();
        return Stream.concat(
                        all.stream().filter(place -> !place.inTest()).limit(MOST_LAYER_PLACES),
                        all.stream().filter(Place::inTest).limit(1))
                .toList();
    }

    private Optional<Place> place(StackTraceElement frame) {
        String file = FilenameUtils.getPath(frame.getClassName().replace('.', '/')) + frame.getFileName();
        return holding(frame.getClassName()).map(layer -> layer.origin().place(file, frame.getLineNumber()));
    }
}
