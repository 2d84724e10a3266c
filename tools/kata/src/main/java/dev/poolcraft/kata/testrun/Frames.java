package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.verdict.Place;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the lines of the layers and their tests out of stack traces. */
final class Frames {
    private static final int MOST_LAYER_PLACES = 4;

    private final List<TestRequest.Directory> classPath;

    Frames(List<TestRequest.Directory> classPath) {
        this.classPath = classPath;
    }

    /** The innermost few lines of the layers, then the line of the test. */
    List<Place> places(StackTraceElement... stack) {
        List<Place> all = Arrays.stream(stack)
                .distinct()
                .flatMap(frame -> place(frame).stream())
                .distinct()
                .toList();
        return Stream.concat(
                        all.stream().filter(place -> !place.inTest()).limit(MOST_LAYER_PLACES),
                        all.stream().filter(Place::inTest).limit(1))
                .toList();
    }

    private Optional<Place> place(StackTraceElement frame) {
        if (frame.getLineNumber() <= 0) {
            return Optional.empty();
        }
        String classFile = frame.getClassName().replace('.', '/') + ".class";
        String sourceFile = classFile.substring(0, classFile.lastIndexOf('/') + 1) + frame.getFileName();
        return classPath.stream()
                .filter(directory -> new File(directory.path(), classFile).isFile())
                .findFirst()
                .map(directory -> directory.origin().place(sourceFile, frame.getLineNumber()));
    }
}
