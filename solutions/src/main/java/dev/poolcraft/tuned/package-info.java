/**
 * Faster parts for the same seven layers. Each keeps the whole contract of the plain part that it stands in for. Start
 * with {@link dev.poolcraft.tuned.SegmentQueue} (a pool's queue), {@link dev.poolcraft.tuned.TimerWheel} (a
 * scheduler's) or {@link dev.poolcraft.tuned.SpinningFuture}; the other classes serve those three.
 */
@NullMarked
package dev.poolcraft.tuned;

import org.jspecify.annotations.NullMarked;
