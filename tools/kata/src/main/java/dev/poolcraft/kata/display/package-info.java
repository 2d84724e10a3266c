/** What a learner reads: the current step, its one failure, where to go next, and the list of steps. */
@NullMarked
package dev.poolcraft.kata.display;

import org.jspecify.annotations.NullMarked;
