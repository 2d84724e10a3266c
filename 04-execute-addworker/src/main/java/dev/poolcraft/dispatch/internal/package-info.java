/** Layer 04: accepting a task and starting a worker. */
@NullMarked
package dev.poolcraft.dispatch.internal;

import org.jspecify.annotations.NullMarked;
