/** The scheduler's futures, their way into the queue, and what a shutdown does to them. */
@NullMarked
package dev.poolcraft.internal.timers;

import org.jspecify.annotations.NullMarked;
