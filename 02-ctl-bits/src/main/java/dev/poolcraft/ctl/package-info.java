/** Layer 02: the run state and the worker count in one int, and the pool's size limits. */
@NullMarked
package dev.poolcraft.ctl;

import org.jspecify.annotations.NullMarked;
