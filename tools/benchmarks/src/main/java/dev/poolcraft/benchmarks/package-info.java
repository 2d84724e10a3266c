/** Poolcraft and its peers on the same workloads. Every figure is a cost, so lower is better. */
@NullMarked
package dev.poolcraft.benchmarks;

import org.jspecify.annotations.NullMarked;
