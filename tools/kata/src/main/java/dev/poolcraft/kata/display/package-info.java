/** What a learner reads in a terminal: the current step, its one failure, the advice, and the list of steps. */
@NullMarked
package dev.poolcraft.kata.display;

import org.jspecify.annotations.NullMarked;
