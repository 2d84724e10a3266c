/** The parts that the public pools plug into the seven layers. */
@NullMarked
package dev.poolcraft.internal;

import org.jspecify.annotations.NullMarked;
