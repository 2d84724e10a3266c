/** Layer 07: the built-in answers to a full pool. */
@NullMarked
package dev.poolcraft.policy;

import org.jspecify.annotations.NullMarked;
