/** Faster parts for the same seven layers. Each keeps the whole contract of the plain part that it stands in for. */
@NullMarked
package dev.poolcraft.tuned;

import org.jspecify.annotations.NullMarked;
