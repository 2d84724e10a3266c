/** Fixed workloads that compare Poolcraft with the JDK, to guard against regressions. Every figure is a cost, so lower is better. */
@NullMarked
package dev.poolcraft.benchmarks;

import org.jspecify.annotations.NullMarked;
