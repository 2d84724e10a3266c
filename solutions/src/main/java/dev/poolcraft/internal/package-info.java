/** The production parts that plug into the seven layers, a package for each topic. None of it is exported. */
@NullMarked
package dev.poolcraft.internal;

import org.jspecify.annotations.NullMarked;
