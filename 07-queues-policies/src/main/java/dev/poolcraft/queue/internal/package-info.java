/** The machinery behind the queues, and the task that a scheduler puts in them. */
@NullMarked
package dev.poolcraft.queue.internal;

import org.jspecify.annotations.NullMarked;
