/** When a task gets a new thread and when it is queued, and how queued tasks get a worker if none would start. */
@NullMarked
package dev.poolcraft.internal.placement;

import org.jspecify.annotations.NullMarked;
