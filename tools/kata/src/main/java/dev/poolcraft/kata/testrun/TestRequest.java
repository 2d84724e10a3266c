package dev.poolcraft.kata.testrun;

import dev.poolcraft.kata.verdict.SourceRoot;
import java.util.List;
import java.util.Map;

/** Asks a test JVM to run one class, with some JUnit configuration parameters. */
public record TestRequest(
        String testClass, List<Directory> classPath, boolean raceTestsOnly, Map<String, String> parameters) {

    /** A directory of classes or resources, and the folder that they were made from. */
    public record Directory(String path, SourceRoot origin) {}
}
