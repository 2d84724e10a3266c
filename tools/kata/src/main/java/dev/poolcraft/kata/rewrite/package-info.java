/**
 * Brings the course's code into a learner's files and keeps all that they wrote: one step's methods for {@code solve},
 * {@code reset} and {@code undo}, or a new release for {@code update}. It works in memory, and {@code work} writes.
 */
@NullMarked
package dev.poolcraft.kata.rewrite;

import org.jspecify.annotations.NullMarked;
