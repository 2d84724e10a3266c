/** Layer 01: tasks, futures, and the ways to hand a task to an executor. */
@NullMarked
package dev.poolcraft.executor;

import org.jspecify.annotations.NullMarked;
