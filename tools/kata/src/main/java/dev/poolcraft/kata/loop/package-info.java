/** What a learner sees: the current step, its one failure, and the watch that reruns it on each save. */
@NullMarked
package dev.poolcraft.kata.loop;

import org.jspecify.annotations.NullMarked;
