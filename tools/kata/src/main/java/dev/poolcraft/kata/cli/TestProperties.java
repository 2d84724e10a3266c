package dev.poolcraft.kata.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The {@code -D} option of the commands that run tests. */
final class TestProperties {
    @Option(
            names = "-D",
            paramLabel = "NAME=VALUE",
            mapFallbackValue = "true",
            description = "A system property for the tests, such as -Drace.preemptions=3.")
    Map<String, String> values = new LinkedHashMap<>();
}
