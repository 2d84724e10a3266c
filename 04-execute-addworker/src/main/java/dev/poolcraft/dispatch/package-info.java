/** Layer 04: what happens to a task that the pool cannot take. */
@NullMarked
package dev.poolcraft.dispatch;

import org.jspecify.annotations.NullMarked;
