/** Runs a workload on a real pool, in a child JVM, and draws what happened. All times are in milliseconds. */
@NullMarked
package dev.poolcraft.kata.lab;

import org.jspecify.annotations.NullMarked;
