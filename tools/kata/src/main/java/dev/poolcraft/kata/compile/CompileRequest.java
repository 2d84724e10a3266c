package dev.poolcraft.kata.compile;

import dev.poolcraft.kata.verdict.SourceRoot;
import java.util.List;

/** Asks the compiler's JVM to compile {@code sources}, and those of {@code helpers} that they need, into {@code output}. */
record CompileRequest(
        Build lower, SourceRoot root, List<JavaSource> sources, List<JavaSource> helpers, String output) {}
