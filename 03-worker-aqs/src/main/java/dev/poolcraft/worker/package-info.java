/** Layer 03: a worker, its run loop, and the set of all workers. */
@NullMarked
package dev.poolcraft.worker;

import org.jspecify.annotations.NullMarked;
