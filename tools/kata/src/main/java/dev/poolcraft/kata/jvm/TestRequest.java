package dev.poolcraft.kata.jvm;

import dev.poolcraft.kata.verdict.SourceRoot;
import java.util.List;

/** Asks a test JVM to run one class. */
public record TestRequest(String testClass, List<Directory> classPath, boolean raceTestsOnly) {

    /** A directory of classes or resources, and the folder that they were made from. */
    public record Directory(String path, SourceRoot origin) {}
}
