/** Layer 07: the built-in rejection policies. */
@NullMarked
package dev.poolcraft.policy;

import org.jspecify.annotations.NullMarked;
