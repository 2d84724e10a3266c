package dev.poolcraft.benchmarks;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** How long each benchmark runs, in a JVM of its own, unless it or the command line says otherwise. */
@Fork(1)
@Warmup(iterations = 3, time = 300, timeUnit = MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = MILLISECONDS)
public abstract class Timing {
    /**
     * Warm-up iterations for a row that calls the pool too seldom to have it compiled in three. While the compiler runs
     * it takes a core, and whichever pool is measured then waits out whole time slices.
     */
    static final int UNTIL_COMPILED = 12;
}
