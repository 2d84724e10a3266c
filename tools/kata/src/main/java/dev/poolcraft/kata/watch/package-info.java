/** What {@code ./kata} does with no command: it reruns the current step on each save. */
@NullMarked
package dev.poolcraft.kata.watch;

import org.jspecify.annotations.NullMarked;
