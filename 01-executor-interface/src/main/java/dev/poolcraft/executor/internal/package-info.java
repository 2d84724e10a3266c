/** Machinery of layer 01 that the layers above share. */
@NullMarked
package dev.poolcraft.executor.internal;

import org.jspecify.annotations.NullMarked;
