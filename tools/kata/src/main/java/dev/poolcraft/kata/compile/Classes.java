package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.verdict.SourceRoot;
import java.nio.file.Path;

/**
 * A directory of class files that never changes.
 *
 * @param api a fingerprint of all that other code can be compiled against
 */
public record Classes(SourceRoot origin, Path directory, String api) {}
