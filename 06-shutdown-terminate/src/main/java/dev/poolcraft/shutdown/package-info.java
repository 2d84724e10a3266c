/** Layer 06: ending a pool, and wiring the layers into one. */
@NullMarked
package dev.poolcraft.shutdown;

import org.jspecify.annotations.NullMarked;
