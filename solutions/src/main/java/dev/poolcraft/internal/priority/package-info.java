/** Tasks that have a priority, and the queue that orders them. */
@NullMarked
package dev.poolcraft.internal.priority;

import org.jspecify.annotations.NullMarked;
