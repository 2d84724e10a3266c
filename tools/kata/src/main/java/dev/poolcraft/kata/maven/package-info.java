/** Runs the user's own Maven. */
@NullMarked
package dev.poolcraft.kata.maven;

import org.jspecify.annotations.NullMarked;
