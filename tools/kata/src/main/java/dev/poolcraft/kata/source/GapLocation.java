package dev.poolcraft.kata.source;

import dev.poolcraft.kata.course.GapMethod;
import java.nio.file.Path;

/**
 * Where a gap is in the learner's files.
 *
 * @param open whether it still throws the starter's error
 */
public record GapLocation(GapMethod gap, Path file, int line, boolean open) {}
